import { expect, test } from 'vitest'
import type { GameFile } from '../../../engine/games/commitment/rules/game-file'
import { builtInGames } from '../../../experiments/formats/game'
import { Store } from '../../../experiments/store/database'
import { loadEpisode } from '../../../experiments/store/episodes'
import * as library from '../../../experiments/store/library'
import { deleteSweep } from '../../../experiments/store/sweeps'
import { refusal } from '../../support/refusal'
import { storeWith } from '../../support/store'

const pill = builtInGames().get('poison-pill')!()
const withoutPill = { ...pill.file, goals: (pill.file as GameFile).goals.filter((goal) => !goal.pill) }

function libraryOf(...names: string[]) {
  const store = Store.open(':memory:')
  const given = names.map((name) => library.addToLibrary(store, name, pill))
  return { store, given, shelf: library.libraryShelf(store) }
}

const episodesIn = (store: Store) =>
  store.column<string>('SELECT key FROM episodes ORDER BY id').map((key) => loadEpisode(store, key))

test('a name that is taken, in any letter case or by a built-in game, gets a number', () => {
  const { given } = libraryOf('Église', 'éGLISE', ' Poison-Pill ', '')
  expect(given).toEqual(['Église', 'éGLISE 2', 'Poison-Pill 2', 'Untitled game'])
})

test('renaming refuses a clash, and allows a change of letter case', () => {
  const { store, shelf } = libraryOf('one', 'two')
  expect(refusal(() => library.renameInLibrary(store, 'one', 'TWO'))).toContain('already has a game')
  expect(refusal(() => library.renameInLibrary(store, 'one', 'Sea-Treaty'))).toContain('built-in game')
  expect(refusal(() => library.renameInLibrary(store, 'one', ' '))).toContain('cannot be empty')
  library.renameInLibrary(store, 'one', 'One')
  expect(shelf.names()).toEqual(['One', 'two'])
})

test('a built-in game cannot be changed', () => {
  const { store } = libraryOf()
  expect(refusal(() => library.saveInLibrary(store, 'poison-pill', withoutPill))).toContain('Duplicate it')
  expect(refusal(() => library.deleteFromLibrary(store, 'poison-pill'))).toContain('Duplicate it')
})

test('a game keeps its group and defaults through an edit, and sweeps use them', async () => {
  const { store, shelf } = libraryOf()
  library.addToLibrary(store, 'talks', { ...pill, group: 'climate', defaults: { rounds: 9 } })
  library.saveInLibrary(store, 'talks', withoutPill)
  expect(shelf.load('talks')).toMatchObject({ label: 'talks', group: 'climate', file: withoutPill })
  await storeWith({ games: [{ game: 'Talks' }], agents: ['myopic'] }, store)
  expect(episodesIn(store)[0].setup.settings.rounds).toBe(9)
})

test('a draft is hidden from sweeps, survives a refused save, and goes with an accepted one', () => {
  const { store, shelf } = libraryOf('mine')
  library.keepGameDraft(store, 'mine', '{}')
  expect(refusal(() => library.saveInLibrary(store, 'mine', { ...pill.file, goals: [] }))).toContain(
    'at least one goal',
  )
  expect([shelf.load('mine').file, library.gameDraft(store, 'mine')]).toEqual([pill.file, '{}'])
  library.saveInLibrary(store, 'mine', withoutPill)
  expect(library.gameDraft(store, 'mine')).toBeNull()
})

test('editing, renaming or deleting a game never changes stored results', async () => {
  const { store } = libraryOf('mine')
  const spec = { games: [{ game: 'mine' }], agents: ['myopic'] }
  await storeWith({ ...spec, name: 'before' }, store)
  const [before] = episodesIn(store)

  library.saveInLibrary(store, 'mine', withoutPill)
  await storeWith({ ...spec, name: 'after' }, store)
  library.renameInLibrary(store, 'mine', 'gone')
  library.deleteFromLibrary(store, 'gone')

  const [kept, edited] = episodesIn(store)
  expect(kept).toEqual(before)
  expect([kept.game, edited.game]).toEqual([pill.file, withoutPill])
})

test('deleting a sweep leaves its game in the library', async () => {
  const { store, shelf } = libraryOf('mine')
  deleteSweep(store, (await storeWith({ games: [{ game: 'mine' }] }, store)).sweepId)
  expect(shelf.load('mine').file).toEqual(pill.file)
})
