// What a trainer asks to play, planned as a sweep so that it gets a sweep's checks, defaults and episodes.
import { isEqual, isUndefined, omitBy, pick, uniq } from 'es-toolkit'
import { z } from 'zod'
import { withAgents, type AgentKind, type Family } from '../../engine/core/family'
import { familyNamed } from '../../engine/games'
import { atField, InputError } from '../../engine/input/errors'
import { hasKey } from '../../engine/input/merge'
import * as schema from '../../engine/input/schema'
import { formatCount, listed } from '../../engine/input/words'
import { asOptions, withoutYardstick } from '../spec/options'
import { planSweep, type Plan } from '../spec/plan'
import type { GameShelf } from '../spec/shelf-games'
import { parseSpec } from '../spec/spec'
import { familyOfSpec } from '../spec/spec-family'

/** The agent in the seats that the trainer plays. No agent of the user's can have this name. */
export const LEARNER = '(learner)'

const MOST_VARIANTS = 1000

/** The fields that both forms of environment take. */
export const TABLE_FIELDS = {
  /** These four are as in an entry of a spec's `games`. */
  game: z.unknown().optional(),
  file: z.unknown().optional(),
  generate: z.unknown().optional(),
  params: z.unknown().optional(),
  learners: z
    .union([z.literal('all'), schema.list(schema.name, 'seats')], schema.expecting('a list of seats'))
    .optional(),
  others: z.unknown().optional(),
  seats: schema.anyMapping('a mapping from seats to agents').default({}),
  settings: schema.anyMapping('a mapping of settings').default({}),
}
export type TableRequest = z.output<z.ZodObject<typeof TABLE_FIELDS>>

export interface Learner {
  kind(family: Family): AgentKind
  options?: object
}

export interface TablePlan extends Pick<Plan, 'cells' | 'notices'> {
  family: Family
  seats: string[]
  /** Places in `seats`. */
  learners: number[]
}

/** The seats that the game does not fill itself. */
function seatsOf({ games }: Family, { cells }: Plan): { seats: string[]; open: string[] } {
  const [seats, ...others] = cells.map(({ source }) => games.seats(source))
  if (others.some((own) => !isEqual(own, seats)))
    throw new InputError([{ path: ['game'], message: 'These games have different seats. Give one game.' }])
  const fixed = games.fixedSeats?.(cells[0].source).map(({ seat }) => seat) ?? []
  return { seats, open: seats.filter((seat) => !fixed.includes(seat)) }
}

function learnersAmong(open: string[], { learners = open.slice(0, 1), seats }: TableRequest): string[] {
  const names = learners === 'all' ? open.filter((seat) => !hasKey(seats, seat)) : learners
  const found = uniq(names.map((name) => atField(['seat'], () => schema.parse(schema.choice(open), name))))
  const taken = found.filter((seat) => hasKey(seats, seat))
  if (found.length > 0 && taken.length === 0) return found
  const message =
    taken.length > 0 ? `The learner has ${listed(taken)}. Leave that out.` : 'Leave the learner a seat.'
  throw new InputError([{ path: ['seats'], message }])
}

/** A spec's own message would offer keys that only a sweep has. */
function checkSettings({ spec, games }: Family, settings: object): void {
  const names = [...spec.settings.map(({ name }) => name), 'rules', 'family']
  const params = Object.values(games.builtIn).flatMap(
    (game) => spec.params?.declared(games.check(game)) ?? [],
  )
  const hints = new Map(params.map(({ path }) => [path[0], 'Give it under params.']))
  schema.parse(
    schema.fields(Object.fromEntries(names.map((name) => [name, z.unknown().optional()])), hints),
    settings,
  )
}

export function planTable(request: TableRequest, learner: Learner, given: GameShelf): TablePlan {
  const { settings, seats: named } = request
  const game = omitBy(pick(request, ['game', 'file', 'generate', 'params']), isUndefined)
  const shelf: GameShelf = {
    ...given,
    withOwnAgents(family, names, options) {
      const own = given.withOwnAgents!(
        family,
        names.filter((name) => name !== LEARNER),
        options,
      )
      return own.spec.agents.some(({ name }) => name === LEARNER) ? own : withAgents(own, [learner.kind(own)])
    },
  }
  return asOptions({ agents: 'others', seating: 'seats' }, () => {
    const family = familyOfSpec({ ...settings, games: [game] }, shelf)
    checkSettings(family, settings)
    const plan = (table: object): Plan => {
      const spec = { ...withoutYardstick(family), ...settings, games: [game], ...table }
      return planSweep('', parseSpec(spec, shelf), shelf)
    }
    const seated = { use: LEARNER, ...learner.options }
    const { seats, open } = seatsOf(family, plan({ agents: seated }))
    const learners = learnersAmong(open, request)
    const { cells, notices } = plan({
      agents: request.others ?? (learners.length === open.length ? seated : family.spec.defaultAgents[0]),
      seating: { ...named, ...Object.fromEntries(learners.map((seat) => [seat, seated])) },
    })
    if (cells.length > MOST_VARIANTS)
      throw new InputError(`The lists make over ${formatCount(MOST_VARIANTS)} variants. Shorten some.`)
    const places = learners.map((seat) => seats.indexOf(seat))
    return { family: familyNamed(family.spec.name), cells, notices, seats, learners: places }
  })
}
