import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { describe, expect, test } from 'vitest'
import * as engine from '../../main/library'
import { parley } from '../support/cli'
import { scratchFolder, scratchStorePath } from '../support/folder'
import { launch } from '../support/processes'

const { generateGame, InputError, loadGame, payoffs, play, solve } = engine
const pass = ({ view }: engine.Decision) =>
  view.offer ? { accept: false } : { partner: view.you, give: [], ask: [] }

describe('parley-workbench/engine', () => {
  test('exports these, for ever, with types that need no other file', () => {
    const values = ['InputError', 'gameNames', 'generateGame', 'loadGame', 'payoffs', 'play', 'solve']
    expect(Object.keys(engine).sort()).toEqual(values)
    const types = readFileSync('out/types/engine.d.ts', 'utf8')
    expect(types.match(/(?<=^export (interface|type) )\w+/gm)!.sort()).toEqual([
      ...['Actions', 'Agent', 'CommitmentGame', 'CommitmentView', 'Decision', 'GameSource'],
      ...['GeneratorParameters', 'InputError', 'Offer', 'PlayOptions', 'Result', 'SolveOptions'],
    ])
    expect(types).not.toMatch(/^import |import\(/m)
  })

  test("the manual's example compiles and runs outside the package", async () => {
    const cwd = scratchFolder()
    mkdirSync(join(cwd, 'node_modules'))
    symlinkSync(resolve('.'), join(cwd, 'node_modules/parley-workbench'), 'junction')
    const [, example] = /```ts\n(.*?)```/s.exec(readFileSync('docs/library.md', 'utf8'))!
    const misuse = "// @ts-expect-error\nvoid (() => generateGame({ alignment: 'friendly' }))\n"
    writeFileSync(join(cwd, 'example.mts'), `declare const console: any\n${example}${misuse}`)
    const flags = ['--strict', '--module', 'nodenext', '--lib', 'es2022', 'example.mts']
    expect(await launch(resolve('node_modules/typescript/bin/tsc'), flags, { cwd }).ended).toMatchObject({
      code: 0,
      stdout: '',
    })
    const { code, stdout, stderr } = await launch('example.mjs', [], { cwd }).ended
    expect([code, stderr]).toEqual([0, ''])
    expect(stdout).toMatch(/^\[[^]+\] \[[^]+\] [\d.]+\ntrue \{ price: \d/)
  })

  test("an episode equals the sweep's, and exact play the command's", async () => {
    const [db, spec] = [scratchStorePath(), join(scratchFolder(), 'one.yaml')]
    writeFileSync(
      spec,
      'games: { generate: { players: 4, actions: 2 } }\nagents: upper\nrules: published\nseeds: [7]',
    )
    await parley(['run', spec, '--name', 'one', '--db', db])
    const row = JSON.parse((await parley(['export', 'one', '--format', 'jsonl', '--db', db])).stdout)
    const game = await generateGame({ players: 4, actions: 2 }, 7)
    const result = await play(game, { agent: 'upper', rules: 'published', seed: 7, exact: true })
    const { l1_error, improvement } = result.metrics
    expect(row).toMatchObject({ payoffs: result.payoffs, l1_error, improvement })
    expect(payoffs(game, result.committed!)).toEqual(result.payoffs)

    const solved = JSON.parse((await parley(['solve', 'costly-setup', '--json'])).stdout)
    expect(await solve('costly-setup')).toMatchObject({
      payoffs: solved.payoffs,
      committed: solved.committed,
    })
  })

  test('functions take any seat of either family', async () => {
    const idle = await play(loadGame('poison-pill'), { agent: pass })
    expect([idle.metrics.deals, idle.metrics.welfare]).toEqual([0, 0])

    const tasks = new Set<string>()
    const eager = async ({ task, view }: engine.Decision<{ theirs: object | null }>) => {
      tasks.add(task)
      return { type: view.theirs ? 'accept' : 'noop' }
    }
    expect(await play('company_car', { agent: 'linear', seats: { buyer: eager } })).toMatchObject({
      agreement: true,
    })
    expect([...tasks]).toEqual(['bargain'])
    const capped = await play('redline-negotiate', { agent: () => ({ type: 'offer', amount: 100_000 }) })
    expect(capped.turns.map(({ role }) => role)).toEqual(expect.arrayContaining(['buyer', 'vendor']))
  })

  test.each<[() => unknown, RegExp]>([
    [() => play('poison-pil', { agent: 'lower' }), /Unknown game.*poison-pill/],
    [() => play('poison-pill', { agent: 'lowr' }), /^agent: .*lower/],
    [() => play('poison-pill', { agent: 'lower', round: 3 } as any), /^round: Unknown key.*rounds/],
    [() => play('poison-pill', { agent: 'lower', seats: { Nobody: pass } }), /^seats.Nobody: Unknown player/],
    [() => play('poison-pill', { agent: ['lower', 'upper'] as any }), /one value/],
    [
      () => play('poison-pill', { agent: () => ({ partner: 'Nobody', give: ['x'], ask: [] }) }),
      /illegal move.*no player/,
    ],
    [() => play('poison-pill', { agent: (() => {}) as any }), /empty move/],
    [() => play('company_car', { agent: 'linear', params: { rounds: -1 } }), /^params.rounds/],
    [async () => solve(await generateGame()), /smaller game/],
    [() => generateGame({ players: 2, poisonPill: true }), /^poisonPill: .*3 players/],
    [() => generateGame({}, 0.5), /^seed: /],
    [async () => payoffs(await generateGame(), { P0: ['a9'] }), /^P0: Unknown action "a9"/],
  ])('names the cause of a refusal: %#', async (attempt, message) => {
    const error = await (async () => attempt())().catch((thrown) => thrown)
    expect(error).toBeInstanceOf(InputError)
    expect(error.message).toMatch(message)
  })
})
