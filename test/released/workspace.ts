// One build of Parley at work in a scratch folder, seen only from outside.
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { launch, serving } from '../support/processes'
import { scriptedServer } from '../support/scripted-server'
import { puppet } from './puppet'

export const FIXTURES = resolve('test/fixtures/released')

/** Stands for the scripted server's address in a release's settings. */
export const SERVER = '{{server}}'

export const jsonLines = (text: string): any[] =>
  text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line))

/**
 * `build` is a folder with `out/` in it. The scratch folder gets the shared inputs and the files that `release`
 * wrote. That release's store is there as `released.db`, and the store in use is empty unless it is named.
 */
export async function openWorkspace(build: string, release?: string, db = 'new.db') {
  const folder = mkdtempSync(join(tmpdir(), 'parley-'))
  const path = (name: string) => join(folder, name)
  const read = (name: string) => readFileSync(path(name), 'utf8')
  const write = (name: string, content: string | Uint8Array) => writeFileSync(path(name), content)
  const model = await scriptedServer(puppet)

  cpSync(join(FIXTURES, 'inputs'), folder, { recursive: true })
  if (release) cpSync(release, folder, { recursive: true })
  if (release) write('settings.json', read('settings.json').replace(SERVER, model.url))
  if (existsSync(path('store.db.gz'))) write('released.db', gunzipSync(readFileSync(path('store.db.gz'))))

  const env = { ...process.env, PARLEY_SETTINGS: path('settings.json'), SCRIPTED_KEY: 'scripted-key' }
  /** Takes the arguments as one line, so none of them can hold a space. */
  const start = (line: string) =>
    launch(join(build, 'out/main/cli.js'), ['--db', db, ...line.split(' ')], { cwd: folder, env })

  async function parley(line: string) {
    const { code, stdout, stderr } = await start(line).ended
    if (code !== 0) throw new Error(`"parley ${line}" ended with ${code}: ${stderr}`)
    return stdout
  }

  let server: ReturnType<typeof serving> | undefined
  const serve = () => (server ??= serving(start('serve --port 0')))
  const stopServing = async () => void (await (await server)?.stop())

  return {
    ...{ build, folder, path, read, write, model, parley, serve, stopServing },
    attempt: (line: string) => start(line).ended,
    json: async (line: string): Promise<any> => JSON.parse(await parley(line)),
    rows: async (sweep: string) => jsonLines(await parley(`export ${sweep} --format jsonl`)),
    run: (spec: string) => parley(`run ${spec} --workers 1`),
    call: async (name: string, input?: object) => (await serve()).call(name, input),
    async close() {
      await Promise.all([stopServing(), model.close()])
      rmSync(folder, { recursive: true })
    },
  }
}

export type Workspace = Awaited<ReturnType<typeof openWorkspace>>
