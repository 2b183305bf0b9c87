import { copyFileSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { transcribe } from '../../engine/core/episode-file'
import { EPISODE_WRITERS } from '../../experiments/reports/episode-export'
import { branchesOf, loadTrunk } from '../../experiments/store/branches'
import { callsOf } from '../../experiments/store/calls'
import { Store } from '../../experiments/store/database'
import { listDrafts } from '../../experiments/store/drafts'
import { episodeRows } from '../../experiments/store/episode-rows'
import { libraryShelf } from '../../experiments/store/library'
import { listSavedGames } from '../../experiments/store/saved-games'
import { listSweeps, specsOf, sweepNamed } from '../../experiments/store/sweeps'
import { verifySweep } from '../../experiments/run/verify'
import { version } from '../../package.json'
import { river } from '../engine/river'
import { recorder } from '../experiments/sweeps/helpers'
import { scratchStorePath } from '../support/folder'
import { storeWith } from '../support/store'
import { expectWhole } from './helpers'

const FOLDER = 'test/fixtures/stores'
const versions = readdirSync(FOLDER).flatMap((name) => /^(.+)\.db$/.exec(name)?.[1] ?? [])

test('this version has a fixture: "npm run fixture" writes it', () => {
  expect(versions).toContain(version)
})

describe.each(versions)('a store of Parley %s', (released) => {
  const recorded = JSON.parse(readFileSync(join(FOLDER, `${released}.json`), 'utf8'))
  let store: Store
  beforeAll(() => {
    const path = scratchStorePath()
    copyFileSync(join(FOLDER, `${released}.db`), path)
    store = Store.open(path)
  })
  afterAll(() => store.close())

  test('opens with all that it held', () => {
    expectWhole(store.path)
    expect(listSweeps(store)).toMatchObject(recorded.sweeps)
    expect(sweepNamed(store, 'model')).toMatchObject({ done: 1, failed: 1 })
    const { episode } = recorded.exports.model.find(({ status }: any) => status === 'done')
    expect(callsOf(store, episode)[0].messages[0].content).toContain('Upland')
    expect(listDrafts(store)).toMatchObject([{ text: 'name: half typed\ngames: [' }])
    expect(libraryShelf(store).load('River').file).toMatchObject({ players: river().players })
    expect(branchesOf(store, loadTrunk(store, recorded.branched))).toMatchObject([{ name: 'What if' }])
    expect(listSavedGames(store)).toMatchObject([{ over: false }])
  })

  test.each(Object.keys(recorded.exports))('exports and replays "%s" as recorded', async (name) => {
    const sweep = sweepNamed(store, name)
    const lines = [...EPISODE_WRITERS.jsonl(episodeRows(store, sweep))].join('').trim().split('\n')
    // A later version may add columns.
    expect(lines.map((line) => JSON.parse(line))).toMatchObject(recorded.exports[name])
    expect.assertions(1 + 2 * sweep.done)
    for await (const { key, differences } of verifySweep(store, sweep.id, sweep.done)) {
      expect(differences).toEqual([])
      expect(await transcribe(loadTrunk(store, key), { graded: false })).toContain('Played by')
    }
  })

  test.each(['commitment', 'bargaining'])(
    'resumes "%s" with nothing to play, so its keys still hold',
    async (name) => {
      const [executor, sweep] = [recorder(), sweepNamed(store, name)]
      await storeWith(specsOf(store, sweep)[0].spec, store, executor)
      expect([executor.played, sweepNamed(store, name).planned]).toEqual([[], sweep.planned])
    },
  )
})
