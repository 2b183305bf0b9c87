import { expect, test } from 'vitest'
import { addBranch, branchesOf, extendLine, loadTrunk } from '../../../experiments/store/branches'
import { Store } from '../../../experiments/store/database'
import { deleteSavedGame, listSavedGames, saveNewGame } from '../../../experiments/store/saved-games'
import { deleteSweep, getSweep } from '../../../experiments/store/sweeps'
import { opening, pillGame } from '../../engine/replay/episodes'
import { scratchStorePath } from '../../support/folder'
import { storeWith } from '../../support/store'

const line = (...moves: unknown[]) => ({ moves, handovers: [], pending: null })
const rejection = { name: 'Fishers reject', fork: 0, ...line([1, 0, 0, 2, 3]) }

async function recorded(store?: Store) {
  const made = await storeWith({ games: [{ game: 'poison-pill' }], agents: 'myopic' }, store)
  return {
    ...made,
    trunk: loadTrunk(made.store, made.store.value<string>('SELECT key FROM episodes')!.slice(0, 6)),
  }
}

test('a branch leaves its sweep as it was, survives a restart, and goes with its episode', async () => {
  const path = scratchStorePath()
  const { store, sweepId, trunk } = await recorded(Store.open(path))
  const results = (at: Store) => [
    getSweep(at, sweepId),
    at.rows('SELECT * FROM metrics'),
    loadTrunk(at, trunk.key),
  ]
  const before = results(store)
  const id = addBranch(store, trunk, rejection)
  store.close()

  const reopened = Store.open(path)
  expect(branchesOf(reopened, trunk)).toEqual([{ id, ...rejection, messages: [] }])
  expect(results(reopened)).toEqual(before)
  deleteSweep(reopened, sweepId)
  expect(reopened.value('SELECT count(*) FROM branches')).toBe(0)
  reopened.close()
})

test('a line can only grow, by legal moves, and a record cannot change at all', async () => {
  const { store, trunk } = await recorded()
  const id = addBranch(store, trunk, rejection)
  extendLine(store, trunk, id, line(...rejection.moves, 1))
  expect(() => extendLine(store, trunk, id, line(0, 1, 2))).toThrow('moved on in another window')
  expect(() => extendLine(store, trunk, id, line(...rejection.moves, 1, [0, 1, 2]))).toThrow('Turn 3: ')
  expect(() => extendLine(store, trunk, null, line(...trunk.moves))).toThrow('cannot change')
  expect(branchesOf(store, trunk)[0].moves).toEqual([...rejection.moves, 1])
})

test('a saved game keeps an unanswered offer, outlives any sweep of its game, and takes its branches with it', async () => {
  const { store, sweepId } = await recorded()
  saveNewGame(store, 's1234', opening(pillGame, 'person'), false)
  const pending = { partner: 0, actions: [0] }
  extendLine(store, loadTrunk(store, 's1234'), null, { ...line(0), pending })
  addBranch(store, loadTrunk(store, 's1234'), rejection)
  deleteSweep(store, sweepId)
  expect(loadTrunk(store, 's1234')).toMatchObject({
    moves: [0],
    pending,
    game: { name: 'The harbour waiver' },
  })
  expect(listSavedGames(store)).toMatchObject([{ turns: 1, over: false, branches: 1 }])
  deleteSavedGame(store, 's1234')
  expect(store.value('SELECT count(*) FROM branches')).toBe(0)
})
