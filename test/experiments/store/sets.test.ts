import { expect, test } from 'vitest'
import type { NamedEpisode } from '../../../engine/core/episode'
import { forkAt, lineupAt, PERSON } from '../../../engine/core/lineup'
import { parseEpisodeText } from '../../../experiments/formats/episode'
import { runSweep } from '../../../experiments/run/runner'
import { importSet } from '../../../experiments/run/sets'
import { cellsOf } from '../../../experiments/store/cells'
import { Store } from '../../../experiments/store/database'
import { loadEpisode } from '../../../experiments/store/episodes'
import { deleteSweep, getSweep, listSweeps } from '../../../experiments/store/sweeps'
import { agent, pillGame, played } from '../../engine/replay/episodes'
import { makeEpisodeFile, playOn } from '../../support/play'
import { inProcess, storeWith } from '../../support/store'

async function filed(episode: NamedEpisode, fileName = `${episode.origin}.json`) {
  const text = JSON.stringify(makeEpisodeFile(episode, { graded: false }))
  return { fileName, episode: await parseEpisodeText(text, fileName) }
}

/** People who happen to play as this agent does. */
async function byPeople(origin: string, like: string) {
  const episode = await played(pillGame, like)
  return filed({ ...episode, origin, setup: { ...episode.setup, agent: PERSON } })
}

const episodesIn = (store: Store) =>
  store.column<string>('SELECT key FROM episodes ORDER BY id').map((key) => loadEpisode(store, key))

test('different games by people are all kept and scored, even two that went alike, and a copy adds nothing', async () => {
  const store = Store.open(':memory:')
  const files = [
    await byPeople('ann', 'myopic'),
    await byPeople('bo', 'exact'),
    await byPeople('cy', 'myopic'),
  ]
  const { sweep, added } = await importSet(store, 'class', files)
  expect(added).toBe(3)
  expect(getSweep(store, sweep)).toMatchObject({ state: 'complete', done: 3 })
  expect(cellsOf(store, sweep).map(({ axes }) => axes.agent)).toEqual(['person'])
  expect(episodesIn(store).map(({ metrics }) => [metrics.welfare, metrics.pill_taken])).toEqual([
    [66, 1],
    [78, 0],
    [66, 1],
  ])

  const exportedAgain = await filed(episodesIn(store)[2], 'renamed.json')
  expect(await importSet(store, 'class', [files[0], exportedAgain])).toEqual({ sweep, added: 0, skipped: 2 })
})

test("an imported episode never stands in for an agent's own", async () => {
  const store = Store.open(':memory:')
  const episode = await played(pillGame, 'exact')
  await importSet(store, 'forged', [
    await filed({ ...episode, setup: { ...episode.setup, agent: agent('myopic') } }),
  ])
  await storeWith({ games: [{ game: 'poison-pill' }], agents: 'myopic' }, store)
  expect(episodesIn(store).map(({ metrics }) => metrics.welfare)).toEqual([78, 66])
})

test("a seat that a person held for one turn is a person's, and the handovers are kept", async () => {
  const store = Store.open(':memory:')
  const record = await played(pillGame, 'myopic')
  const fork = forkAt(record, 0, lineupAt(record, 0), { Fishers: PERSON })
  const branch = {
    ...fork,
    ...(await playOn({ ...fork, pending: { partner: 1, actions: [0, 2, 3] } }, { accept: false })),
  }
  const { sweep } = await importSet(store, 'set', [await filed(branch)])
  expect(cellsOf(store, sweep)[0].axes.agent).toBe('Fishers: person, others: myopic')
  expect(makeEpisodeFile(episodesIn(store)[0])).toEqual(makeEpisodeFile(branch))
})

test('one unfinished game stops the whole import', async () => {
  const store = Store.open(':memory:')
  const good = await byPeople('ann', 'myopic')
  const unfinished = await filed({ ...good.episode, origin: 'bo', moves: good.episode.moves.slice(0, 4) })
  await expect(importSet(store, 'class', [good, unfinished])).rejects.toThrow(
    'bo.json: The game stops after 4 turns.',
  )
  expect([listSweeps(store), episodesIn(store)]).toEqual([[], []])
})

test('two sets share an episode, which goes only with the second', async () => {
  const store = Store.open(':memory:')
  const files = [await byPeople('ann', 'myopic')]
  const sets = [await importSet(store, 'one', files), await importSet(store, 'two', files)]
  expect(sets.map(({ sweep }) => deleteSweep(store, sweep))).toEqual([0, 1])
  expect((await importSet(store, 'three', files)).added).toBe(1)
})

test('the agents can be set to play the very games of a set, generated ones too', async () => {
  const other = await storeWith({
    games: [{ generate: { players: 3, actions: 2 } }],
    agents: 'upper',
    rules: 'published',
    seeds: [7],
  })
  const store = Store.open(':memory:')
  const files = [await byPeople('ann', 'myopic'), await filed(episodesIn(other.store)[0])]
  const { sweep } = await importSet(store, 'class', files, { withAgents: true })
  await runSweep(store, sweep, { startExecutor: () => inProcess, signal: new AbortController().signal })
  const conditions = episodesIn(store).map(({ gameHash, seed, setup }) =>
    JSON.stringify([gameHash, seed, Object.entries(setup.settings).sort()]),
  )
  expect([conditions.length, new Set(conditions).size]).toEqual([8, 2])
  expect(episodesIn(store).map(({ key }) => key)).toContain(files[1].episode.origin)
})
