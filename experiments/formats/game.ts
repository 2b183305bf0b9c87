import { parse as parsePath } from 'node:path'
import { InputError, inSource } from '../../engine/errors'
import { FAMILIES } from '../../engine/families'
import type { Values } from '../../engine/parameter'
import { CLIMATE_ROUNDS, isClimateGame, readClimateGame } from './climate'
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

/** Takes a game in any of the formats that are data. */
export function gameFromData(data: unknown, fallbackLabel: string): LoadedGame {
  const [family] = FAMILIES
  if (isClimateGame(data)) {
    const { file, notices } = readClimateGame(data)
    const origin = { group: 'climate', defaults: { rounds: CLIMATE_ROUNDS } }
    return { family: family.name, file: family.checkGame(file), label: fallbackLabel, ...origin, notices }
  }
  const file: { name?: string } = family.checkGame(data)
  return { family: family.name, file, label: file.name ?? fallbackLabel, defaults: {}, notices: [] }
}

export function gameFromTable(text: string, label: string): LoadedGame {
  const { file, notices } = readGoalTable(text)
  return { ...gameFromData(file, label), notices }
}

export function parseGameText(text: string, fileName: string): LoadedGame {
  const { name, ext } = parsePath(fileName)
  const game = inSource(fileName, () => {
    const isTable = /^\.[ct]sv$/i.test(ext) || (!/^\.(json|ya?ml)$/i.test(ext) && holdsGoalTable(text))
    return isTable ? gameFromTable(text, name) : gameFromData(parseData(text), name)
  })
  return { ...game, notices: game.notices.map((notice) => `${fileName}: ${notice}`) }
}

/** The text is asked for last, since a workbook would fail as text with a less helpful message. */
export function parseGameFile(fileName: string, text: () => string): LoadedGame {
  if (/\.(xls[xmb]?|ods|numbers)$/i.test(fileName)) {
    throw new InputError('Parley does not read workbooks. Save the sheet as CSV UTF-8.', fileName)
  }
  return parseGameText(text(), fileName)
}

export const readGame = (path: string): LoadedGame => parseGameFile(path, () => readText(path))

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
