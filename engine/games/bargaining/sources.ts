// Tells bargaining games in a file's data: Parley's own, the platform's configuration and redline's arguments.
import { z } from 'zod'
import type { FoundGame } from '../../core/family'
import { atField } from '../../input/errors'
import { hasKey, mergeOver } from '../../input/merge'
import * as schema from '../../input/schema'
import { foldCase } from '../../input/words'
import { BUILT_IN } from './built-in'
import { checkGame } from './game-file'
import { SETTINGS } from './settings'

const REDLINE = 'redline-negotiate'

/** Redline's own default. Its arguments mean this vendor when they name none, and never the scripted one. */
const REDLINE_VENDOR = 'claude-haiku-4-5-20251001'

const GAME_KEYS = ['kind', 'issues', 'buyer_batna', 'batnas']
const REDLINE_KEYS = ['total_rounds', 'opponent_model', 'scenarios']

export const recognises = (data: unknown): boolean =>
  !hasKey(data, 'players') &&
  [...GAME_KEYS, ...REDLINE_KEYS, ...Object.keys(BUILT_IN)].some((key) => hasKey(data, key))

function configured(name: string, given: object): FoundGame {
  const base = { ...BUILT_IN[name], ...(name === REDLINE && { opponent_model: REDLINE_VENDOR }) }
  // A file that lists both is the whole table, and may drop issues.
  const table = hasKey(given, 'issues') && hasKey(given, 'weights') ? { issues: {}, weights: {} } : {}
  return { label: name, file: checkGame(mergeOver({ ...base, ...table }, given)), given }
}

export function findGames(data: unknown): FoundGame[] {
  if (!schema.isMapping(data) || !recognises(data) || GAME_KEYS.some((key) => hasKey(data, key)))
    return [{ file: checkGame(data), given: data }]
  if (REDLINE_KEYS.some((key) => hasKey(data, key))) return [configured(REDLINE, data)]
  const names = Object.keys(BUILT_IN)
  const section = z
    .custom<Record<string, unknown>>(schema.isMapping, schema.expecting("the game's parameters"))
    .optional()
  const shape = Object.fromEntries(names.map((name) => [name, section]))
  // A sweep's settings may stand beside the games, and then get the notice that they would get within one.
  const isSetting = ([key]: [string, unknown]): boolean => SETTINGS.some(({ name }) => name === foldCase(key))
  const entries = Object.entries(data)
  const settings = Object.fromEntries(entries.filter(isSetting))
  const sections = schema.parse(
    schema.fields(shape),
    Object.fromEntries(entries.filter((one) => !isSetting(one))),
  )
  return names
    .filter((name) => hasKey(data, name))
    .map((name) => atField([name], () => configured(name, { ...settings, ...sections[name] })))
}
