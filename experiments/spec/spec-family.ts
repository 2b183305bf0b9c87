// A spec's family decides its schema, so it is found from the games before anything else is checked.
import { InputError, type Path } from '../../engine/input/errors'
import { FAMILIES, familyNamed } from '../../engine/games'
import type { Family } from '../../engine/core/family'
import { keyIn } from '../../engine/input/merge'
import { isMapping } from '../../engine/input/schema'
import { gamesFromData } from '../formats/game'
import { loadGames, type GameShelf } from './shelf-games'

const listAt = (data: unknown, key: string): unknown[] =>
  [isMapping(data) ? (data[keyIn(data, key)] ?? []) : []].flat()

const texts = (items: unknown[]): string[] =>
  items.filter((item) => typeof item === 'string' || typeof item === 'number').map(String)

/** A game that cannot be loaded has no say. Its fault is reported when the spec is resolved. */
function familiesOf(entry: unknown, shelf: GameShelf): Family[] {
  if (listAt(entry, 'generate').length > 0)
    return FAMILIES.filter(({ generator }) => generator.length > 0).slice(0, 1)
  const game = [...texts(listAt(entry, 'game')), ...listAt(entry, 'game').filter(isMapping)]
  try {
    const names = { game, file: texts(listAt(entry, 'file')), stored: texts(listAt(entry, 'stored')) }
    return loadGames(names, shelf).map(({ family }) => familyNamed(family))
  } catch (error) {
    if (error instanceof InputError) return []
    throw error
  }
}

/** Every name that a spec gives an agent, anywhere. */
export function agentsNamedIn(data: unknown): string[] {
  const entries = [data, ...listAt(data, 'games')].flatMap((part) => [
    ...listAt(part, 'agents'),
    ...listAt(part, 'seating')
      .filter(isMapping)
      .flatMap(Object.values<unknown>)
      .flat(),
  ])
  return texts(entries.flatMap((entry) => (isMapping(entry) ? listAt(entry, 'use') : entry)))
}

/** With no game to go by, the family whose words the spec uses gives the most helpful messages. */
function likeliest(data: unknown): Family {
  const agents = agentsNamedIn(data)
  const hasParams = listAt(data, 'games').some((entry) => listAt(entry, 'params').length > 0)
  const [seating] = listAt(data, 'seating')
  return (
    FAMILIES.find((family) => family.agents.some(({ name }) => agents.includes(name))) ??
    FAMILIES.find((family) =>
      hasParams ? family.params : family.seatings.some(({ name }) => name === seating),
    ) ??
    FAMILIES[0]
  )
}

function isGame(data: unknown): boolean {
  try {
    return gamesFromData(data, '').length > 0
  } catch (error) {
    if (error instanceof InputError) return false
    throw error
  }
}

export function familyOfSpec(data: unknown, shelf: GameShelf): Family {
  if (listAt(data, 'games').length === 0 && isGame(data))
    throw new InputError('This is a game, not a sweep. Play it, or name it in a spec: games: [{ file: … }]')
  const found = listAt(data, 'games').flatMap((entry, index) =>
    familiesOf(entry, shelf).map((family): [Family, Path] => [family, ['games', index]]),
  )
  if (found.length === 0) return likeliest(data)
  const [[first]] = found
  const [other, path] = found.find(([family]) => family !== first) ?? []
  if (!other || !path) return first
  const message = `A sweep holds games of one family, and this one mixes ${first.name} games with ${other.name} games. Make a sweep of each.`
  throw new InputError([{ path, message }])
}
