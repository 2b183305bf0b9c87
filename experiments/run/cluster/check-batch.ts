// Anybody who can write to Redis can send a batch, so it gets the checks that a spec would.
import { z } from 'zod'
import { agentsOf, type GameSource, type Setup } from '../../../engine/core/episode'
import type { Review } from '../../../engine/core/family'
import { MAX_SEED, schemaOf, type Parameter, type Values } from '../../../engine/core/parameter'
import { familyNamed } from '../../../engine/games'
import { InputError } from '../../../engine/input/errors'
import { sum } from '../../../engine/input/numbers'
import { isMapping, parse } from '../../../engine/input/schema'
import { quote } from '../../../engine/input/words'
import { digest } from '../../formats/keys'
import type { Batch } from '../batch'

const REVIEWS_KEPT = 10_000

const whole = z.int().min(0).max(MAX_SEED)
const values = z.record(z.string(), z.union([z.string(), z.number(), z.boolean()]))
const generated = z.strictObject({ generate: values })
/** It has no `outside`, so no batch can name a worker's own lens file, program or model. */
const agent = z.strictObject({ use: z.string(), version: whole, settings: values })

const batchSchema = z.strictObject({
  source: z.union([generated, z.strictObject({ file: z.custom<object>(isMapping) })]),
  setups: z
    .array(
      z.strictObject({
        family: z.string(),
        version: whole,
        game: z.union([generated, z.strictObject({ hash: z.string() })]),
        settings: values,
        agent,
        seats: z.record(z.string(), agent).optional(),
      }),
    )
    .min(1),
  games: z.array(
    z.strictObject({ seed: whole, episodes: z.array(z.strictObject({ setup: whole, repeat: whole })) }),
  ),
})

const schemas = new Map<Parameter, z.ZodType>()

function checkValues(parameters: readonly Parameter[], given: Values): void {
  for (const [name, value] of Object.entries(given)) {
    const parameter = parameters.find((known) => known.name === name)
    if (!parameter) throw new InputError(`There is no setting ${quote(name)}.`)
    if (!schemas.has(parameter)) schemas.set(parameter, schemaOf(parameter))
    if (schemas.get(parameter)!.safeParse(value).data !== value)
      throw new InputError(`${name} cannot be ${quote(String(value))}.`)
  }
}

function checkSetup(setup: Setup, source: GameSource): Review {
  const family = familyNamed(setup.family)
  if (setup.version !== family.spec.version) throw new InputError('It is for another version of the rules.')
  if ('generate' in source) checkValues(family.spec.generator, source.generate)
  else family.games.check(source.file)
  checkValues([...family.spec.settings, ...family.spec.ruleOptions], setup.settings)
  for (const { use, version, settings } of agentsOf(setup)) {
    const kind = family.spec.agents.find(({ name }) => name === use)
    if (kind?.version !== version) throw new InputError(`There is no version ${version} of ${quote(use)}.`)
    checkValues(kind.parameters, settings)
  }
  const review = family.review(setup, source)
  if (review.problems.length > 0) throw new InputError(review.problems)
  return review
}

/** A sweep sends the same few setups over and over. */
const reviews = new Map<string, Review>()

export interface CheckedBatch {
  batch: Batch
  /** Rough figures, for one core. */
  seconds: number
  bytes: number
}

export function checkBatch(data: unknown): CheckedBatch {
  const batch: Batch = parse(batchSchema, data)
  const { source, setups, games } = batch
  if (setups.some(({ family }) => family !== setups[0].family))
    throw new InputError('It mixes game families.')
  const episodes = games.flatMap((game) => game.episodes)
  if (episodes.some(({ setup }) => setup >= setups.length)) throw new InputError('An episode has no setup.')
  if (reviews.size > REVIEWS_KEPT) reviews.clear()
  const sourceKey = digest(JSON.stringify(source), 64)
  const costs = setups.map((setup) => {
    const key = digest(sourceKey + JSON.stringify(setup), 64)
    if (!reviews.has(key)) reviews.set(key, checkSetup(setup, source))
    return reviews.get(key)!
  })
  const most = (part: 'secondsPerGame' | 'bytes'): number =>
    costs.reduce((so, cost) => Math.max(so, cost[part]), 0)
  return {
    batch,
    seconds:
      games.length * most('secondsPerGame') +
      sum(episodes.map(({ setup }) => costs[setup].secondsPerEpisode)),
    bytes: most('bytes'),
  }
}
