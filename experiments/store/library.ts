import { createHash } from 'node:crypto'
import type { Values } from '../../engine/core/parameter'
import { familyNamed } from '../../engine/games'
import { checkUnchanged, InputError } from '../../engine/input/errors'
import { foldCase, quote, shorten, suggest } from '../../engine/input/words'
import { builtInGames, type LoadedGame } from '../formats/game'
import type { Store } from './database'

const MAX_NAME = 100

interface Row {
  id: number
  name: string
  family: string
  game_group: string | null
  defaults: string
  file: string
  draft: string | null
}

const libraryNames = (store: Store): string[] => store.column('SELECT name FROM library ORDER BY folded_name')

const builtInNamed = (name: string): string | undefined =>
  [...builtInGames().keys()].find((known) => foldCase(known) === foldCase(name))

const idOf = (store: Store, name: string): number | undefined =>
  store.value('SELECT id FROM library WHERE folded_name = ?', foldCase(name))

function rowOf(store: Store, name: string): Row {
  const row = store.row<Row>('SELECT * FROM library WHERE folded_name = ?', foldCase(name))
  if (row) return row
  throw new InputError(
    builtInNamed(name)
      ? `${quote(name)} is built in and cannot be changed. Duplicate it, and change the copy.`
      : `The library has no game ${quote(name)}. ${suggest(name, libraryNames(store))}`,
  )
}

const tidy = (name: string): string => name.replace(/[\s\p{Cc}]+/gu, ' ').trim()

/** Why this name cannot be given to a game, other than the one with the id `own`. */
function nameFault(store: Store, name: string, own?: number): string | null {
  if (name === '') return 'A name cannot be empty.'
  if (name.length > MAX_NAME) return `A name has at most ${MAX_NAME} characters. Shorten it.`
  if (builtInNamed(name)) return `${quote(name)} is the name of a built-in game. Choose another.`
  const holder = idOf(store, name)
  return holder === undefined || holder === own
    ? null
    : `The library already has a game named ${quote(name)}. Choose another name.`
}

/** Returns the name that the game got: the one wanted or, if that is taken, the same with a number. */
export function addToLibrary(store: Store, wanted: string, game: LoadedGame): string {
  const file = familyNamed(game.family).games.check(game.file)
  const stem = shorten(tidy(wanted), MAX_NAME - 10) || 'Untitled game'
  return store.write(() => {
    let name = stem
    for (let number = 2; nameFault(store, name); number++) name = `${stem} ${number}`
    store.run(
      'INSERT INTO library (name, folded_name, family, game_group, defaults, file) VALUES (?, ?, ?, ?, ?, ?)',
      name,
      foldCase(name),
      game.family,
      game.group ?? null,
      JSON.stringify(game.defaults),
      JSON.stringify(file),
    )
    return name
  })
}

export function renameInLibrary(store: Store, name: string, wanted: string): string {
  const renamed = tidy(wanted)
  store.write(() => {
    const { id } = rowOf(store, name)
    const fault = nameFault(store, renamed, id)
    if (fault) throw new InputError(fault)
    store.run('UPDATE library SET name = ?, folded_name = ? WHERE id = ?', renamed, foldCase(renamed), id)
  })
  return renamed
}

const stampOf = ({ file, draft }: Row): string =>
  createHash('sha256')
    .update(file)
    .update(draft ?? '')
    .digest('hex')

/** Differs whenever the game or its draft does. An editor hands it back with a write, as what that `replaces`. */
export const gameStamp = (store: Store, name: string): string => stampOf(rowOf(store, name))

/** Returns the new stamp. */
function rewrite(
  store: Store,
  name: string,
  replaces: string | undefined,
  change: (row: Row) => Partial<Row>,
): string {
  return store.write(() => {
    const before = rowOf(store, name)
    checkUnchanged(quote(before.name), stampOf(before), replaces)
    const after = { ...before, ...change(before) }
    store.run('UPDATE library SET file = ?, draft = ? WHERE id = ?', after.file, after.draft, after.id)
    return stampOf(after)
  })
}

/** Replaces the game, and with it any draft. An invalid game is refused, and changes nothing. */
export const saveInLibrary = (store: Store, name: string, data: unknown, replaces?: string): string =>
  rewrite(store, name, replaces, ({ family }) => ({
    file: JSON.stringify(familyNamed(family).games.check(data)),
    draft: null,
  }))

export function deleteFromLibrary(store: Store, name: string): void {
  store.write(() => store.run('DELETE FROM library WHERE id = ?', rowOf(store, name).id))
}

export const gameDraft = (store: Store, name: string): string | null => rowOf(store, name).draft

/** Null discards the draft. Sweeps never see a draft. */
export const keepGameDraft = (store: Store, name: string, draft: string | null, replaces?: string): string =>
  rewrite(store, name, replaces, () => ({ draft }))

export const gamesWithDrafts = (store: Store): string[] =>
  store.column('SELECT name FROM library WHERE draft IS NOT NULL')

/** The library as a place for specs and commands to find games by name. */
export function libraryShelf(store: Store): { names(): string[]; load(name: string): LoadedGame } {
  return {
    names: () => libraryNames(store),
    load(name) {
      const row = rowOf(store, name)
      return {
        family: row.family,
        file: JSON.parse(row.file) as object,
        label: row.name,
        ...(row.game_group !== null && { group: row.game_group }),
        defaults: JSON.parse(row.defaults) as Values,
        notices: [],
      }
    },
  }
}
