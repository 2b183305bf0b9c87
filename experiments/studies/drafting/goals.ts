// The second stage: the outcomes that the parties care about, and the actions that each requires.
import { z } from 'zod'
import { objectSchema } from '../../../engine/core/question'
import { GOAL_KINDS, type GoalKind } from '../../../engine/games/commitment/rules/game'
import * as schema from '../../../engine/input/schema'
import { nameFinder, quote } from '../../../engine/input/words'
import type { DraftedAction } from './actions'
import { placeOf, type Part } from './plan'
import { answerIn, nameKey, type Ask } from './question'

export interface DraftedGoal {
  name: string
  kind: GoalKind
  requires: Set<DraftedAction>
}

/** Providers refuse a schema with a much longer list of choices. */
const LONGEST_ENUM = 250

const FORM = z.array(
  z.object({
    name: schema.name,
    kind: schema.choice(GOAL_KINDS),
    requires: z.array(schema.name, schema.expecting('a list of ids')),
  }),
  schema.expecting('a list'),
)
type Listed = z.output<typeof FORM>[number]

/** Takes the parts of all papers in order, so that each is told what the earlier ones gave. */
export async function draftGoals(
  parts: Part[],
  actions: DraftedAction[],
  ask: Ask,
  notes: string[],
): Promise<DraftedGoal[]> {
  const ids = actions.map((_, index) => `A${index + 1}`)
  const find = nameFinder(ids)
  const items = objectSchema({
    name: { type: 'string' },
    kind: { type: 'string', enum: [...GOAL_KINDS] },
    requires: { type: 'array', items: { type: 'string', ...(ids.length <= LONGEST_ENUM && { enum: ids }) } },
  })
  const flawsOf = ({ name, requires }: Listed): string[] =>
    requires.length === 0
      ? [`The goal ${quote(name)} requires no action.`]
      : requires.filter((id) => find(id) < 0).map((id) => `${quote(id)} is not the id of an action.`)
  const goals = new Map<string, DraftedGoal>()
  for (const part of parts) {
    const listed = await ask<Listed[]>({
      stage: 'goals',
      part,
      known: {
        actions: actions.map(({ party, name }, index) => ({ id: ids[index], party, name })),
        knownGoals: [...goals.values()].map(({ name, requires }) => ({
          name,
          requires: [...requires].map((action) => ids[actions.indexOf(action)]),
        })),
      },
      schema: { type: 'array', items },
      read(reply, before = []) {
        const sound = before.filter((goal) => flawsOf(goal).length === 0)
        const given = answerIn(reply, 'goals', FORM)
        const value = [
          ...sound,
          ...given.filter(({ name }) => !sound.some((goal) => nameKey(goal.name) === nameKey(name))),
        ]
        return { value, flaws: value.flatMap(flawsOf) }
      },
    })
    const note = (text: string): number => notes.push(`${placeOf(part)}: ${text}`)
    for (const { name, kind, requires } of listed) {
      const goal = goals.get(nameKey(name)) ?? { name, kind, requires: new Set() }
      for (const id of requires) {
        if (find(id) >= 0) goal.requires.add(actions[find(id)])
        else note(`the goal ${quote(name)} required the unknown action ${quote(id)}, which was left out.`)
      }
      if (goal.kind !== kind) note(`the goal ${quote(name)} was given as ${kind}, and stays ${goal.kind}.`)
      if (goal.requires.size > 0) goals.set(nameKey(name), goal)
      else note(`the goal ${quote(name)} was left out, since it requires no known action.`)
    }
  }
  return [...goals.values()]
}
