import { availableParallelism } from 'node:os'
import { addUsage, costOf, describeCost, noUsage, type CostForecast } from '../../engine/core/cost'
import type { AgentSetup } from '../../engine/core/episode'
import { isModel } from '../../engine/core/external'
import { agentOfSeat } from '../../engine/core/lineup'
import { promptsFor, unpackOption } from '../../engine/core/model-options'
import { CHARACTERS_PER_TOKEN } from '../../engine/core/models'
import type { Prompt } from '../../engine/core/question'
import { talkOf } from '../../engine/core/talk'
import { familyOf } from '../../engine/games'
import { InputError } from '../../engine/input/errors'
import { sum } from '../../engine/input/numbers'
import { quote } from '../../engine/input/words'
import { currencyOf, readSettings } from '../agents/settings'
import { costWith, forecastCost } from '../agents/spending'
import { episodesIn, tally, type Plan, type PlannedCell } from '../spec/plan'
import { spentBy } from '../store/calls'
import { countStored } from '../store/cells'
import type { Store } from '../store/database'
import { checkNamedTexts, hasEarlierReader, modelCellsOf, modelsIn } from '../store/superseded'
import { sweepIdNamed } from '../store/sweeps'

/** Starting the pool. */
const START_SECONDS = 0.5
/** Guesses, in tokens. */
const USUAL = { move: 25, message: 60, talkPrompt: 70 }

export interface Forecast {
  games: number
  episodes: number
  /** Those that some sweep has played already. */
  stored: number
  /** A rough figure for playing the rest. */
  seconds: number
  /** What the rest would ask of language models, if anything. */
  models?: CostForecast
}

type Work = Pick<PlannedCell, 'setup' | 'source' | 'review'> & { episodes: number }

/** The characters that a seat's persona and reworded prompts add to a call, at most: no call holds all the prompts. */
function addedText({ outside, settings }: AgentSetup, usual: readonly Prompt[]): number {
  const own = {
    ...(outside?.kind === 'model' && outside.prompts),
    ...unpackOption<Record<string, string>>(settings, 'prompts'),
  }
  const longer = usual.map(({ name, text }) => Math.max(0, (own[name] ?? text).length - text.length))
  return sum(longer) + (unpackOption<{ text: string }>(settings, 'persona').text?.length ?? 0)
}

/** A family counts the calls of all its models' seats together, and here they are shared out evenly. */
export function forecastModels(
  store: Store,
  sweepId: number | undefined,
  work: readonly Work[],
): CostForecast | undefined {
  const usage = noUsage()
  for (const { setup, source, review, episodes } of work) {
    if (!review.demand?.calls || episodes === 0) continue
    const { spec, games } = familyOf({ setup })
    const seated = games
      .seats(source)
      .map((seat) => agentOfSeat(setup, seat))
      .filter(isModel)
    const talks = talkOf(setup.settings) !== 'off'
    // On average, a call is shown half of the episode's messages.
    const heard = talks ? USUAL.talkPrompt + (USUAL.message * review.demand.calls) / 2 : 0
    const calls = (episodes * review.demand.calls) / seated.length
    for (const agent of seated) {
      const added = addedText(agent, talks ? promptsFor(spec) : spec.prompts) / CHARACTERS_PER_TOKEN
      const prompt = review.demand.tokens / review.demand.calls + heard + added
      addUsage(
        usage,
        agent.use,
        { prompt: calls * prompt, reply: calls * (USUAL.move + (talks ? USUAL.message : 0)) },
        calls,
      )
    }
  }
  return usage.calls > 0
    ? forecastCost(readSettings(), usage, spentBy(store, { table: 'sweeps', id: sweepId ?? 0 }))
    : undefined
}

/** What running these plans together would take. */
export function forecast(store: Store, plans: readonly Plan[], workers: number): Forecast {
  const { cells, gameCount, episodeCount, seconds } = tally(plans.flatMap((plan) => plan.cells))
  const left = store.read(() =>
    cells.map((cell) => ({ ...cell, episodes: episodesIn(cell) - countStored(store, cell) })),
  )
  const weight = ({ review }: Work): number => review.secondsPerEpisode + review.secondsPerGame
  const share =
    sum(left.map((cell) => weight(cell) * cell.episodes)) /
    sum(left.map((cell) => weight(cell) * episodesIn(cell)))
  const models = forecastModels(store, sweepIdNamed(store, plans[0].name), left)
  return {
    games: gameCount,
    episodes: episodeCount,
    stored: episodeCount - sum(left.map((cell) => cell.episodes)),
    seconds: START_SECONDS + (seconds * share) / Math.min(workers, availableParallelism(), gameCount),
    ...(models && { models }),
  }
}

/** What the user should know before these plans join a sweep that has played their models elsewhere, or under other ids. */
export function supersedingNotices(store: Store, plans: readonly Plan[]): string[] {
  const sweepId = sweepIdNamed(store, plans[0].name)
  const stored = sweepId === undefined ? [] : modelCellsOf(store, sweepId)
  checkNamedTexts([...stored, ...plans.flatMap(({ cells }) => cells)])
  const where = ({ settings }: AgentSetup): string => `${settings.model} at ${settings.server}`
  const today = new Map(
    modelsIn(plans.flatMap(({ cells }) => cells)).map((model) => [model.use, where(model)]),
  )
  const played = modelsIn(stored.filter((cell) => !hasEarlierReader(cell)))
  return [...today].flatMap(([use, now]) => {
    const before = played.filter((model) => model.use === use).map(where)
    if (before.length === 0 || before.includes(now)) return []
    return `${quote(use)} was ${before.at(-1)} in this sweep, and is now ${now}, so its episodes are played anew, and the two are kept apart. If only the address has changed, set its endpoint's "known as" to the old one.`
  })
}

/** Undefined for a sweep that has called no model. */
export function describeSpending(store: Store, sweepId: number): string | undefined {
  const usage = spentBy(store, { table: 'sweeps', id: sweepId })
  if (usage.calls === 0) return undefined
  try {
    const settings = readSettings()
    return describeCost(costWith(settings, usage), currencyOf(settings))
  } catch (error) {
    // Results need no settings, and a fault in them is reported wherever they are needed.
    if (error instanceof InputError)
      return describeCost(
        costOf(usage, () => undefined),
        '',
      )
    throw error
  }
}
