import { existsSync } from 'node:fs'
import { parse as parsePath } from 'node:path'
import { InputError, inSource } from '../../engine/input/errors'
import { FAMILIES } from '../../engine/games'
import { inertNotices } from '../../engine/core/game-notices'
import type { Values } from '../../engine/core/parameter'
import { nameFinder, quote, suggest } from '../../engine/input/words'
import { CLIMATE_ROUNDS, isClimateGame, readClimateGame } from '../../engine/games/commitment/rules/climate'
import { parseData, readText } from './document'
import { holdsGoalTable, readGoalTable } from './goal-table'

/** A checked game, with what its origin says about how to play it. */
export interface LoadedGame {
  family: string
  file: object
  /** What results call it. */
  label: string
  /** Games of one origin, which results can pool. */
  group?: string
  /** Settings that apply unless the user gives others. */
  defaults: Values
  notices: string[]
}

function gameOfFirstFamily(data: unknown, fallbackLabel: string): LoadedGame {
  const [family] = FAMILIES
  if (isClimateGame(data)) {
    const { file, notices } = readClimateGame(data)
    const origin = { group: 'climate', defaults: { rounds: CLIMATE_ROUNDS } }
    return { family: family.name, file: family.checkGame(file), label: fallbackLabel, ...origin, notices }
  }
  const file: { name?: string } = family.checkGame(data)
  return { family: family.name, file, label: file.name ?? fallbackLabel, defaults: {}, notices: [] }
}

/** Takes games in any of the formats that are data. The platform's configuration holds several. */
export function gamesFromData(data: unknown, fallbackLabel: string): LoadedGame[] {
  for (const family of FAMILIES) {
    const found = family.findGames?.(data)
    if (!found) continue
    return found.map(({ file, name, given }) => ({
      family: family.name,
      file,
      label: name ?? (file as { name?: string }).name ?? fallbackLabel,
      defaults: {},
      notices: inertNotices(family, file, given),
    }))
  }
  return [gameOfFirstFamily(data, fallbackLabel)]
}

export function onlyGame(games: readonly LoadedGame[], source?: string): LoadedGame {
  if (games.length === 1) return games[0]
  const labels = games.map(({ label }) => label)
  throw new InputError(
    `It holds several games: ${labels.join(', ')}. Name one after the file, as in FILE#${labels[0]}.`,
    source,
  )
}

export const gameFromData = (data: unknown, fallbackLabel: string): LoadedGame =>
  onlyGame(gamesFromData(data, fallbackLabel))

export function gameFromTable(text: string, label: string): LoadedGame {
  const { file, notices } = readGoalTable(text)
  return { ...gameFromData(file, label), notices }
}

function parseGamesText(text: string, fileName: string): LoadedGame[] {
  const { name, ext } = parsePath(fileName)
  const games = inSource(fileName, () => {
    const isTable = /^\.[ct]sv$/i.test(ext) || (!/^\.(json|ya?ml)$/i.test(ext) && holdsGoalTable(text))
    return isTable ? [gameFromTable(text, name)] : gamesFromData(parseData(text), name)
  })
  return games.map((game) => ({ ...game, notices: game.notices.map((notice) => `${fileName}: ${notice}`) }))
}

/** The text is asked for last, since a workbook would fail as text with a less helpful message. */
export function parseGamesFile(fileName: string, text: () => string): LoadedGame[] {
  if (/\.(xls[xmb]?|ods|numbers)$/i.test(fileName)) {
    throw new InputError('Parley does not read workbooks. Save the sheet as CSV UTF-8.', fileName)
  }
  return parseGamesText(text(), fileName)
}

/** `FILE#NAME` picks one game from a file that holds several. */
export function readGames(given: string): LoadedGame[] {
  const [, path = given, wanted] = (!existsSync(given) && /^(.+)#([^\\/.]+)$/.exec(given)) || []
  const games = parseGamesFile(path, () => readText(path))
  if (wanted === undefined) return games
  const labels = games.map(({ label }) => label)
  const index = nameFinder(labels)(wanted)
  if (index < 0) throw new InputError(`It holds no game ${quote(wanted)}. ${suggest(wanted, labels)}`, path)
  return [games[index]]
}

export const readGame = (path: string): LoadedGame => onlyGame(readGames(path), path)

export function builtInGames(): Map<string, () => LoadedGame> {
  return new Map(
    FAMILIES.flatMap((family) =>
      Object.entries(family.builtIn).map(([name, file]): [string, () => LoadedGame] => [
        name,
        () => ({ family: family.name, file: family.checkGame(file), label: name, defaults: {}, notices: [] }),
      ]),
    ),
  )
}
