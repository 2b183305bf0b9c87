// One episode, planned as a sweep of one so that it gets a sweep's checks, defaults and results.
import { isUndefined, omit, omitBy } from 'es-toolkit'
import { z } from 'zod'
import { agentsOf } from '../../engine/core/episode'
import { filedMessages } from '../../engine/core/episode-file'
import type { ExternalAgents } from '../../engine/core/external'
import { gameFrom, withAgents } from '../../engine/core/family'
import { seedSchema } from '../../engine/core/parameter'
import { play } from '../../engine/core/play'
import type { Respondent } from '../../engine/core/question'
import { talkOf } from '../../engine/core/talk'
import { familyNamed } from '../../engine/games'
import { InputError } from '../../engine/input/errors'
import * as schema from '../../engine/input/schema'
import { quote } from '../../engine/input/words'
import { answerWith } from '../../experiments/agents/attempts'
import { programKind, withOwnAgents } from '../../experiments/agents/roster'
import { asOptions, withoutYardstick } from '../../experiments/spec/options'
import { planSweep, type Plan } from '../../experiments/spec/plan'
import { parseSpec, type AgentEntry } from '../../experiments/spec/spec'
import { readOne } from './games'
import type { Decision, Result } from './index'

type Decide = (decision: Decision<object>) => unknown

const leftToTheSpec = z.unknown().optional()
const optionsSchema = schema.fields({
  agent: z.custom((agent) => agent !== undefined, schema.expecting("an agent's name, or a function")),
  seats: z.record(z.string(), z.unknown(), schema.expecting('a mapping from players to agents')).optional(),
  seed: seedSchema.default(0),
  rules: leftToTheSpec,
  rounds: leftToTheSpec,
  budget: leftToTheSpec,
  exact: leftToTheSpec,
  params: leftToTheSpec,
  talk: leftToTheSpec,
  information: leftToTheSpec,
  beliefNoise: leftToTheSpec,
  moves: leftToTheSpec,
  dealSize: leftToTheSpec,
  absent: leftToTheSpec,
  first: leftToTheSpec,
  forbidden: leftToTheSpec,
  given: leftToTheSpec,
  jitter: leftToTheSpec,
  protocol: leftToTheSpec,
  order: leftToTheSpec,
  discounts: leftToTheSpec,
})
type Options = z.output<typeof optionsSchema>

/** A spec is only data, so a built-in agent keeps each function's seat until the spec has been checked. */
function plan(game: string | object, options: Options, functions: Map<string, Decide>): Plan {
  const { agent, seats = {}, params, ...conditions } = omit(options, ['seed'])
  const loaded = readOne(game)
  const [family, shelf] = [familyNamed(loaded.family), { folder: '.', withOwnAgents }]
  const { defaultAgents } = family.spec
  const asData = (seated: unknown): unknown => (typeof seated === 'function' ? defaultAgents[0] : seated)
  const seating = Object.fromEntries(Object.entries(seats).map(([seat, seated]) => [seat, asData(seated)]))
  const spec = parseSpec(
    {
      games: [omitBy({ game: loaded.file, params }, isUndefined)],
      agents: asData(agent),
      seating,
      ...loaded.defaults,
      ...withoutYardstick(family),
      ...omitBy(conditions, isUndefined),
    },
    shelf,
  )
  const enter = (decide: unknown): AgentEntry[] => {
    const use = `function ${functions.size + 1}`
    functions.set(use, decide as Decide)
    return [{ use, axes: {} }]
  }
  if (typeof agent === 'function') spec.agents = enter(agent)
  for (const [seat, seated] of Object.entries(seats))
    if (typeof seated === 'function') Object.assign(spec.seating!, { [seat]: enter(seated) })
  spec.family = withAgents(spec.family, [...functions.keys()].map(programKind))
  const planned = planSweep(loaded.label, spec, shelf)
  return { ...planned, notices: [...loaded.notices, ...planned.notices] }
}

const respondent =
  (decide: Decide): Respondent =>
  async (question) => {
    // A copy, since the caller may change it.
    const view = structuredClone(question.view())
    const move = await decide({ task: question.task, view, schema: question.schema() })
    return answerWith(question, move, (what, why) => new InputError(`${question.seat} ${what}: ${why}`))
  }

function planOne(game: string | object, options: Options, functions = new Map<string, Decide>()): Plan {
  const planned = asOptions({ agents: 'agent', seating: 'seats' }, () => plan(game, options, functions))
  if (planned.cells.length > 1)
    throw new InputError('Give one value for each option, and no lists to choose from.')
  return planned
}

export async function solveOne(game: string | object, unchecked: object): Promise<object> {
  const { family: name, file } = readOne(game)
  const family = familyNamed(name)
  if (!family.solve) return playOne(game, { ...unchecked, agent: 'exact' })
  const options = schema.parse(optionsSchema, { ...unchecked, agent: family.spec.defaultAgents[0] })
  const { cells, notices } = planOne(game, options)
  return { ...family.solve(file, cells[0].setup.settings).data, notices }
}

export async function playOne(game: string | object, unchecked: unknown): Promise<Result> {
  const options = schema.parse(optionsSchema, unchecked)
  const functions = new Map<string, Decide>()
  const planned = planOne(game, options, functions)
  const [{ setup, source }] = planned.cells
  const stranger = agentsOf(setup).find(({ use, outside }) => outside && !functions.has(use))
  if (stranger)
    throw new InputError(`${quote(stranger.use)} is not built in. Run it in a sweep, or give a function.`)

  const family = familyNamed(planned.family)
  const { seed } = options
  const external = { respondent: ({ use }) => respondent(functions.get(use)!) } as ExternalAgents
  const episode = { setup, seed, repeat: 0, game: await gameFrom(family, source, seed), moves: [] }
  const played = await play(family, episode, { external })
  const { metrics } = await played.match.score(played, setup)
  const said = talkOf(setup.settings) === 'off' ? {} : { messages: filedMessages(played) }
  return {
    ...played.match.account(played, { graded: false }),
    ...said,
    metrics,
    notices: planned.notices,
  } as Result
}
