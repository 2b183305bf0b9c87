// Packs the last build and installs it outside the checkout. PARLEY_OTHER_NODE names a second Node to run it on.
import { execFile } from 'node:child_process'
import { once } from 'node:events'
import { cpSync, readdirSync, writeFileSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { createInterface } from 'node:readline'
import { promisify } from 'node:util'
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { scratchFolder } from '../support/folder'

const run = promisify(execFile)
const NODE_20_SQLITE = 'node_modules/better-sqlite3-node20/build/Release/better_sqlite3.node'
/** Decaying BATNAs are powers, which Nodes round differently. */
const BARGAINING = `name: deals
games:
  - { game: company_car, params: { rounds: [5, 12], batna_decay: [0.01, 0.02, 0.03, 0.05, 0.07, 0.09] } }
  - game: [resource_allocation, integrative_negotiations, redline-negotiate]
agents: [boulware, conceder]
seeds: 3
`

const other = process.env.PARLEY_OTHER_NODE
const nodes = [process.execPath, ...(other ? [other] : [])]
const project = scratchFolder()
let packed: string[]

/** Through the link that npm made, whose first line finds Node on the PATH. */
const parleyOn = (node: string, ...args: string[]) =>
  run(join(project, 'node_modules/.bin/parley'), [...args, '--db', `${nodes.indexOf(node)}.db`], {
    cwd: project,
    env: {
      PATH: dirname(node) + delimiter + process.env.PATH,
      PARLEY_SETTINGS: join(project, 'settings.json'),
    },
    maxBuffer: Infinity,
  })

describe.skipIf(process.platform === 'win32')('the packed package', () => {
  beforeAll(async () => {
    const { stdout } = await run('npm', ['pack', '--ignore-scripts', '--json', '--pack-destination', project])
    const [{ filename, files }] = JSON.parse(stdout)
    packed = files.map(({ path }: any) => path)
    writeFileSync(join(project, 'package.json'), '{}')
    writeFileSync(join(project, 'deals.yaml'), BARGAINING)
    await run('npm', ['install', '--ignore-scripts', '--prefer-offline', `./${filename}`], { cwd: project })
    // The one install script takes minutes to compile what the checkout has already.
    if (Number(process.versions.napi) < 10) cpSync(NODE_20_SQLITE, join(project, NODE_20_SQLITE))
  })

  test('holds the product, its manual and its examples, and nothing else', () => {
    const shipped =
      /^(out\/(main|preload|renderer|types)\/|docs\/|examples\/|package\.json$|README|LICEN[CS]E)/
    expect(packed.filter((path) => !shipped.test(path) || /\.(map|db|pyc)$/.test(path))).toEqual([])
    const listed = ['docs', 'examples'].flatMap((folder) =>
      readdirSync(folder).flatMap((name) => (name.includes('.') ? `${folder}/${name}` : [])),
    )
    expect(packed).toEqual(expect.arrayContaining([...listed, 'out/types/engine.d.ts']))
  })

  describe.each(nodes)('on %s', (node) => {
    test('runs the study', async () => {
      expect((await parleyOn(node, 'run', 'paper', '--seeds', '2')).stdout).toContain('L1 error')
    })

    test('serves the page and the API', async () => {
      const serving = parleyOn(node, 'serve', '--port', '0')
      onTestFinished(async () => void (serving.child.kill() && (await serving)))
      const [address] = await once(createInterface(serving.child.stdout!), 'line')
      const { origin, search } = new URL(address)
      const [, script] = /src="\.?(.*?)"/.exec(await (await fetch(address)).text())!
      expect((await fetch(origin + script + search)).status).toBe(200)
      const games = await fetch(`${origin}/api/listGames${search}`, { method: 'POST', body: '{}' })
      expect(await games.text()).toContain('sea-treaty')
    })

    test('lends its engine', async () => {
      const script = "import { gameNames } from 'parley-workbench/engine'; console.log(gameNames())"
      expect((await run(node, ['--input-type=module', '-e', script], { cwd: project })).stdout).toContain(
        'redline',
      )
    })
  })

  test.skipIf(!other).each([
    ['paper', ['paper', '--seeds', '2']],
    ['paper-pills', ['paper-pills', '--seeds', '2']],
    ['deals', ['deals.yaml']],
  ])('gives the same results on both Nodes: %s', async (sweep, spec) => {
    const [first, second] = await Promise.all(
      nodes.map(async (node) => {
        await parleyOn(node, 'run', ...spec)
        return (await parleyOn(node, 'export', sweep, '--format', 'jsonl')).stdout.split('\n')
      }),
    )
    expect(first.length).toBeGreaterThan(10)
    expect(second).toEqual(first)
  })
})
