// Sweeps whose model episodes were begun when replies were read by another rule. They cannot be added to, since the
// two readings must never be pooled, and playing them again costs money, so that is the user's decision.
import { omit, partition } from 'es-toolkit'
import { describeDemand } from '../../engine/core/cost'
import type { AgentSetup, Setup } from '../../engine/core/episode'
import { EDITION, isModel, reviewOf } from '../../engine/core/external'
import { MODEL_PARAMETERS } from '../../engine/core/model-options'
import { familyOf } from '../../engine/games'
import { InputError } from '../../engine/input/errors'
import { sum } from '../../engine/input/numbers'
import { plural, quote } from '../../engine/input/words'
import { setupKey } from '../formats/keys'
import { episodesIn, type Plan } from '../spec/plan'
import { countSlots, countStored, countUnplayed, type StoredCell } from '../store/cells'
import type { Store } from '../store/database'
import { gameByHash } from '../store/games'
import { hasEarlierReader, modelCellsOf, modelsIn } from '../store/superseded'
import { getSweep, sweepIdNamed } from '../store/sweeps'
import { forecastModels } from './forecast'

/** Empty once the sweep has been planned again, unless one of the `planned` models was left out of that plan. */
function earlierCells(
  store: Store,
  sweepId: number | undefined,
  planned: readonly AgentSetup[] = [],
): StoredCell[] {
  const [earlier, later] = partition(
    sweepId === undefined ? [] : modelCellsOf(store, sweepId),
    hasEarlierReader,
  )
  const [before, since] = [earlier, later].map((cells) => new Set(modelsIn(cells).map(({ use }) => use)))
  return later.length === 0 || planned.some(({ use }) => before.has(use) && !since.has(use)) ? earlier : []
}

const explain = (name: string): string =>
  `${quote(name)} was begun when model replies were read by another rule. Its stored model episodes stay as they are, ` +
  'and cannot be pooled with new ones, so to go on, all of them must be played again.'

/** Equal for a setup under the earlier reader and the same one today. */
function lineageOf({ agent, seats, ...setup }: Setup): string {
  const usual = new Map(MODEL_PARAMETERS.map((parameter) => [parameter.name, parameter.default]))
  const plain = (seated: AgentSetup): AgentSetup => {
    if (!isModel(seated)) return seated
    const chosen = Object.entries(omit(seated.settings, [EDITION, 'server'])).filter(
      ([name, value]) => usual.get(name) !== value,
    )
    return { use: seated.use, version: 0, settings: Object.fromEntries(chosen) }
  }
  const others = Object.entries(seats ?? {}).map(([seat, seated]) => [seat, plain(seated)] as const)
  return setupKey({ ...setup, agent: plain(agent), seats: Object.fromEntries(others) })
}

export interface EarlierReader {
  notice: string
  /** The sweep has every episode of the plans, under one reader or the other. */
  isComplete: boolean
}

/** Undefined unless these plans would play such a sweep again. */
export function earlierReaderOf(store: Store, plans: readonly Plan[]): EarlierReader | undefined {
  const cells = plans.flatMap((plan) => plan.cells)
  const earlier = earlierCells(store, sweepIdNamed(store, plans[0].name), modelsIn(cells))
  if (earlier.length === 0 || !cells.some(({ review }) => review.demand)) return undefined
  const keys = new Map(earlier.map(({ setup, key }) => [lineageOf(setup), key]))
  const isComplete = cells.every(
    (cell) =>
      countStored(store, { ...cell, key: keys.get(lineageOf(cell.setup)) ?? cell.key }) === episodesIn(cell),
  )
  return { notice: explain(plans[0].name), isComplete }
}

/** For resuming a sweep as it was planned. */
export function refuseEarlierReader(store: Store, sweepId: number): void {
  const earlier = earlierCells(store, sweepId)
  if (!earlier.some((cell) => countUnplayed(store, cell) > 0)) return
  const work = earlier.map(({ id, setup }) => {
    const source = 'generate' in setup.game ? setup.game : { file: gameByHash(store, setup.game.hash)! }
    return {
      setup,
      source,
      review: reviewOf(familyOf({ setup }), setup, source),
      episodes: countSlots(store, id),
    }
  })
  const episodes = plural(sum(work.map((cell) => cell.episodes)), 'episode')
  throw new InputError(
    `${explain(getSweep(store, sweepId).name)} That is ${episodes}. ${describeDemand(forecastModels(store, sweepId, work)!)} To do so, choose Extend, and then Run.`,
  )
}
