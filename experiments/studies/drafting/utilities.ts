// The third stage: what each goal is worth to one party.
import { z } from 'zod'
import { objectSchema } from '../../../engine/core/question'
import { sum } from '../../../engine/input/numbers'
import * as schema from '../../../engine/input/schema'
import { nameFinder, quote } from '../../../engine/input/words'
import type { DraftedGoal } from './goals'
import { placeOf, type Part } from './plan'
import { UTILITY_REACH } from './prompts'
import { answerIn, type Ask } from './question'

const UTILITY = {
  anyOf: [{ type: 'integer', minimum: -UTILITY_REACH, maximum: UTILITY_REACH }, { type: 'null' }],
}
const FORM = z.record(
  z.string(),
  schema.realNumber(-UTILITY_REACH, UTILITY_REACH).nullable(),
  schema.expecting("a mapping from goals' ids to numbers"),
)

/** One part's answer, by the goals' places. */
interface Ratings {
  given: Map<number, number | null>
  unknown: string[]
  missing: number[]
}

/** One for each goal: the mean over the parts of the party's paper that speak to it, or 0 if none does. */
export async function draftUtilities(
  parts: Part[],
  goals: DraftedGoal[],
  ask: Ask,
  notes: string[],
): Promise<number[]> {
  const ids = goals.map((_, index) => `G${index + 1}`)
  const find = nameFinder(ids)
  const shown = goals.map(({ name, kind, requires }, index) => ({
    id: ids[index],
    name,
    kind,
    requires: [...requires].map(({ party, name }) => `${party}: ${name}`),
  }))
  const ratings = goals.map((): number[] => [])
  for (const part of parts) {
    const { given, unknown, missing } = await ask<Ratings>({
      stage: 'utilities',
      part,
      known: { goals: shown },
      schema: objectSchema(Object.fromEntries(ids.map((id) => [id, UTILITY]))),
      read(reply, before) {
        const entries = Object.entries(answerIn(reply, 'utilities', FORM))
        const given = new Map([
          ...(before?.given ?? []),
          ...entries.map(([id, utility]) => [find(id), utility] as const),
        ])
        const unknown = entries.map(([id]) => id).filter((id) => find(id) < 0)
        const missing = [...ids.keys()].filter((goal) => !given.has(goal))
        const flaws = [
          ...unknown.map((id) => `${quote(id)} is not the id of a goal.`),
          ...missing.map((goal) => `${ids[goal]} is missing.`),
        ]
        return { value: { given, unknown, missing }, flaws }
      },
    })
    for (const [goal, utility] of given) if (goal >= 0 && utility !== null) ratings[goal].push(utility)
    notes.push(
      ...unknown.map((id) => `${placeOf(part)}: a utility for the unknown goal ${quote(id)} was left out.`),
      ...missing.map((goal) => `${placeOf(part)}: the model gave no utility for ${quote(goals[goal].name)}.`),
    )
  }
  const { party } = parts[0].paper
  if (ratings.flat().length === 0)
    notes.push(`${party}: the model rated no goal, so all its utilities are 0.`)
  return ratings.map((rated, goal) => {
    const [least, most] = [Math.min(...rated), Math.max(...rated)]
    if (least < 0 && most > 0)
      notes.push(`${party}: parts of its paper rate ${quote(goals[goal].name)} from ${least} to ${most}.`)
    return rated.length > 0 ? Math.round((10 * sum(rated)) / rated.length) / 10 : 0
  })
}
