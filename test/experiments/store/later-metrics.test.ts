import { readFileSync, writeFileSync } from 'node:fs'
import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { expect, onTestFinished, test, vi } from 'vitest'
import { familyNamed } from '../../../engine/games'
import { commitment } from '../../../engine/games/commitment/family'
import { sum } from '../../../engine/input/numbers'
import { writePack } from '../../../experiments/formats/pack'
import { completeMetrics } from '../../../experiments/run/rescore'
import { Store } from '../../../experiments/store/database'
import { outdatedEpisodes } from '../../../experiments/store/metric-sets'
import { importPack } from '../../../experiments/store/packs/import'
import { packLines } from '../../../experiments/store/packs/lines'
import { listSweeps, sweepNamed } from '../../../experiments/store/sweeps'
import { results } from '../../../main/api/results'
import { scratchFolder } from '../../support/folder'
import { keepEvenSmallSweeps } from '../../support/keeping'
import { useModel } from '../../support/settings'
import { storeWith } from '../../support/store'
import { rowsOf, stall } from '../agents/helpers'

const SPEC = { games: [{ game: 'poison-pill' }], rounds: 2, seeds: 2 }

/** As a later release would: the number of turns. No agent can be made from here on. */
function addMetric() {
  const { open, spec } = commitment
  spec.metrics.push({ name: 'turns', label: 'Turns', help: '', better: null })
  const opened = vi.spyOn(commitment, 'open').mockImplementation((...inputs) => {
    const match = open(...inputs)
    return {
      ...match,
      agent: () => expect.unreachable('An agent was run.'),
      async score(history, ...rest) {
        const { payoffs, metrics } = await match.score(history, ...rest)
        return { payoffs, metrics: { ...metrics, welfare: -1, turns: match.turn(history.states.at(-1)!) } }
      },
    }
  })
  onTestFinished(() => {
    spec.metrics.pop()
    opened.mockRestore()
  })
  return opened
}

test('a later metric is worked out from the moves, once, with no agent run and no model called', async () => {
  const server = await useModel(stall)
  const played = await storeWith({ ...SPEC, agents: ['myopic', 'puppet'] })
  const [before, calls] = [rowsOf(played), server.requests.length]
  const opened = addMetric()
  await completeMetrics(played.store, played.sweepId)
  expect(rowsOf(played)).toEqual(before.map((row) => ({ ...row, turns: 6 })))
  expect(server.requests).toHaveLength(calls)
  await completeMetrics(played.store, played.sweepId)
  expect(opened).toHaveBeenCalledTimes(4)
})

test('an older pack that is imported afterwards gets it too, and the window shows it', async () => {
  const [ours, theirs] = [
    await storeWith(SPEC),
    await storeWith({ ...SPEC, name: 'theirs', rounds: 1, agents: 'myopic' }),
  ]
  const path = join(scratchFolder(), 'theirs.parley')
  await writeFile(path, writePack(packLines(theirs.store, theirs.sweepId)))
  addMetric()
  await completeMetrics(ours.store, ours.sweepId)
  await importPack(ours.store, path)
  const question = { view: 'means', metric: 'turns', by: [], filters: {} }
  const result = await results.result.handle(
    { sweeps: [sweepNamed(ours.store, 'theirs').id], question },
    ours,
  )
  expect(result).toMatchObject({ points: [{ mean: 3, n: 2 }] })
})

test('a sweep whose columns are kept gets it too', async () => {
  keepEvenSmallSweeps()
  const played = await storeWith(SPEC)
  expect(played.store.value('SELECT count(*) FROM kept_cells')).toBe(3)
  addMetric()
  const question = { view: 'means', metric: 'turns', by: [], filters: {} }
  const result = await results.result.handle({ sweeps: [played.sweepId], question }, played)
  expect(result).toMatchObject({ points: Array(3).fill({ mean: 6, n: 2 }) })
})

test('in a store of the first release, only what is newer is worked out', async () => {
  const path = join(scratchFolder(), 'old.db')
  writeFileSync(path, gunzipSync(readFileSync('test/fixtures/released/0.1.0/store.db.gz')))
  const store = Store.open(path)
  onTestFinished(() => store.close())
  const sweeps = listSweeps(store)
  const lacking = () =>
    sweeps.flatMap(({ id, family }) => outdatedEpisodes(store, id, familyNamed(family).spec))
  addMetric()
  expect(lacking()).toHaveLength(sum(sweeps.map(({ family, done }) => (family === 'commitment' ? done : 0))))
  for (const { id } of sweeps) await completeMetrics(store, id)
  expect(lacking()).toEqual([])
  const done = sweeps
    .flatMap(({ id, family }) => (family === 'commitment' ? rowsOf({ store, sweepId: id }) : []))
    .filter(({ status }) => status === 'done')
  expect(
    done.every(
      ({ harm, conflict, turns, welfare }) =>
        harm !== null && conflict !== null && turns > 0 && welfare !== null,
    ),
  ).toBe(true)
})
