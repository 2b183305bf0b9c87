// The climate games of Benac, Raedler, Ma and Doshi-Velez. No loader is published with them, so this
// reading is ours: every goal is linear, and requires the union of its tiers.
import { z } from 'zod'
import type { ActionReference, GameFile, GoalEntry } from './game-file'
import { GAME_LIMITS } from './game'
import { InputError, type Problem } from '../../../input/errors'
import { expecting, isMapping, parse, prose, realNumber } from '../../../input/schema'
import { plural, quote, suggest } from '../../../input/words'

export const CLIMATE_ROUNDS = 9
const DESCRIPTION = 'A climate game by Benac, Raedler, Ma and Doshi-Velez (arXiv:2603.14066).'

// An accent can be saved in two ways, and one file may mix them.
const text = prose.transform((typed) => typed.normalize())
const texts = z.array(text, expecting('a list of names'))
const keyed = <Item>(item: z.ZodType<Item>, keys: string): z.ZodType<Record<string, Item>> =>
  z.record(text, item, expecting(`a mapping by ${keys}`))
const utilities = z.array(
  realNumber(-GAME_LIMITS.utility, GAME_LIMITS.utility),
  expecting('a list of numbers'),
)

const climateSchema = z.object({
  countries: texts,
  goals: texts,
  country_actions: keyed(texts, 'country'),
  country_data: keyed(
    z.object({ goals_value: utilities }, expecting('a mapping with goals_value')),
    'country',
  ),
  goal_satisfaction: keyed(keyed(keyed(texts, 'country'), 'tier'), 'goal number'),
  mutually_exclusive_agreements: z.array(texts, expecting('a list of pairs')).nullish(),
})
type Climate = z.output<typeof climateSchema>

export const isClimateGame = (data: unknown): boolean =>
  isMapping(data) && ['countries', 'country_actions', 'goal_satisfaction'].some((key) => key in data)

/** Control characters become their Unicode pictures, which keeps twins apart. */
function withPictures(name: string): string {
  return name.replace(/\p{Cc}/gu, (control) => {
    const code = control.charCodeAt(0)
    if (code > 0x7f) return `‹${code.toString(16)}›`
    return String.fromCharCode(code === 0x7f ? 0x2421 : 0x2400 + code)
  })
}

/** By country, then by an action's text in the file: its name in the game. */
type ActionNames = Map<string, Map<string, string>>

function nameActions({ countries, country_actions }: Climate, problems: Problem[]): ActionNames {
  const names: ActionNames = new Map(countries.map((country) => [country, new Map<string, string>()]))
  for (const [country, actions] of Object.entries(country_actions)) {
    const named = names.get(country)
    if (!named) {
      problems.push({
        path: ['country_actions', country],
        message: `Unknown country. ${suggest(country, countries)}`,
      })
      continue
    }
    // Names are trimmed on reading, so spaces at either end need a mark too.
    for (const action of actions) named.set(action, withPictures(action).replace(/^\s|\s$/g, '␣'))
  }
  return names
}

function readGoal(climate: Climate, index: number, names: ActionNames, problems: Problem[]): GoalEntry {
  const requires = new Map<string, string[]>()
  const tiers = climate.goal_satisfaction[index] ?? {}
  for (const [tier, byCountry] of Object.entries(tiers)) {
    for (const [country, actions] of Object.entries(byCountry)) {
      const path = ['goal_satisfaction', String(index), tier, country]
      for (const action of actions) {
        const name = names.get(country)?.get(action)
        if (name !== undefined) requires.set(country, [...(requires.get(country) ?? []), name])
        else
          problems.push({
            path,
            message: `${quote(action)} is not in country_actions.${country}. Add it there.`,
          })
      }
    }
  }
  if (Object.values(tiers).every((byCountry) => Object.values(byCountry).flat().length === 0)) {
    const message = `Goal ${quote(climate.goals[index])} requires no actions. List at least one.`
    problems.push({ path: ['goal_satisfaction', String(index)], message })
  }
  return {
    name: withPictures(climate.goals[index]),
    requires: Object.fromEntries([...requires].map(([country, actions]) => [withPictures(country), actions])),
    utilities: Object.fromEntries(
      climate.countries.map((country) => [
        withPictures(country),
        climate.country_data[country].goals_value[index],
      ]),
    ),
  }
}

function readPairs(climate: Climate, names: ActionNames, notices: string[]): ActionReference[][] {
  const reference = (entry: string): ActionReference | null => {
    const [country, ...rest] = entry.split(': ')
    const action = names.get(country)?.get(rest.join(': '))
    return action === undefined ? null : { player: withPictures(country), action }
  }
  const seen = new Set<string>()
  const pairs: ActionReference[][] = []
  const dropped = { repeated: 0, unknown: 0 }
  for (const listed of climate.mutually_exclusive_agreements ?? []) {
    const key = JSON.stringify(listed.toSorted())
    const pair = listed.map(reference)
    if (seen.has(key)) dropped.repeated++
    else if (pair.length !== 2 || pair.includes(null) || listed[0] === listed[1]) dropped.unknown++
    else pairs.push(pair as ActionReference[])
    seen.add(key)
  }
  const reasons = [
    dropped.unknown > 0 && `${plural(dropped.unknown, 'exclusive pair')} naming an unknown action`,
    dropped.repeated > 0 && plural(dropped.repeated, 'repeated exclusive pair'),
  ].filter(Boolean)
  if (reasons.length > 0) notices.push(`Dropped ${reasons.join(' and ')}, and kept ${pairs.length}.`)
  return pairs
}

export function readClimateGame(data: unknown): { file: GameFile; notices: string[] } {
  const climate = parse(climateSchema, data)
  const problems: Problem[] = []
  for (const country of climate.countries) {
    const found = Object.hasOwn(climate.country_data, country)
      ? climate.country_data[country].goals_value.length
      : 0
    if (found === climate.goals.length) continue
    const message = `Expected ${plural(climate.goals.length, 'number')}, one for each goal, but found ${found}.`
    problems.push({ path: ['country_data', country, 'goals_value'], message })
  }
  const numbers = climate.goals.map((_, index) => String(index))
  for (const key of Object.keys(climate.goal_satisfaction)) {
    if (numbers.includes(key)) continue
    const message = `There is no such goal. Number the goals from 0 to ${numbers.length - 1}, or add it to goals.`
    problems.push({ path: ['goal_satisfaction', key], message })
  }
  if (problems.length > 0) throw new InputError(problems)

  const names = nameActions(climate, problems)
  const goals = climate.goals.map((_, index) => readGoal(climate, index, names, problems))
  if (problems.length > 0) throw new InputError(problems)
  const notices: string[] = []
  const players = [...names].map(([country, actions]) => ({
    name: withPictures(country),
    actions: [...actions.values()],
  }))
  return {
    file: { description: DESCRIPTION, players, goals, exclusive: readPairs(climate, names, notices) },
    notices,
  }
}
