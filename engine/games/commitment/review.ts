import { max } from 'd3-array'
import { agentsOf, type GameSource, type Setup } from '../../core/episode'
import { isAsked, isModel } from '../../core/external'
import type { Review } from '../../core/family'
import { sum } from '../../input/numbers'
import { formatExactly } from '../../input/typed-number'
import { formatCount, formatNumber, plural } from '../../input/words'
import { agentKind } from './agents'
import type { LensSettings } from './agents/lens-agent'
import { ownLensSeconds } from './agents/own-lens'
import { demandOf } from './prompts/demand'
import { unusedWordings } from './prompts/wordings'
import { countBundles } from './rules/bundles'
import { countPairs } from './rules/counterparts'
import { openingState, type Game } from './rules/game'
import { recipeProblems, type Recipe } from './rules/generator'
import { openNegotiation } from './rules/protocol'
import { hidesUtilities, SOLVED_BY_DEFAULT, type Settings } from './rules/settings'
import { gameInFile, outlineOf } from './rules/source'
import { changedGame } from './rules/what-if'
import { whatIfProblems } from './rules/what-if-checks'
import {
  ceilingSeconds,
  endgameCost,
  exactCost,
  exactRefusal,
  lensCost,
  MAX_BUNDLES,
  type Cost,
  type ExactCost,
} from './solvers/cost'
import { noNegotiationRefusal } from './solvers/no-negotiation'

export function costOfSolving(source: GameSource, settings: Settings): ExactCost {
  if ('generate' in source) {
    const { actions } = outlineOf(source)
    return exactCost(actions, actions.length * settings.rounds, settings.budget, settings.dealSize)
  }
  const negotiation = openNegotiation(gameInFile(source.file), settings, 0)
  return endgameCost(negotiation, openingState(negotiation.game), 0)
}

/** The default exploration was chosen for generated games, whose largest utility is 20 or 30. */
const UTILITY_PER_EXPLORATION = 2
/** By this factor, exploration may differ from what suits a game before that is worth a notice. */
const FAR = 30

/** The exploration term is added to values in the game's own units, so the same number does not suit every game. */
function explorationNotices({ goals }: Game, exploration: number): string[] {
  const largest = max(goals, ({ utilities }) => max(utilities, Math.abs)) ?? 0
  const suited = Number((largest / UTILITY_PER_EXPLORATION).toPrecision(1))
  if (exploration === 0 || largest === 0 || (exploration <= suited * FAR && exploration >= suited / FAR))
    return []
  const effect =
    exploration > suited
      ? 'tries all partners alike, whatever they offer'
      : 'hardly looks past its first choice'
  return [
    `With exploration ${formatExactly(exploration)} and utilities of up to ${formatNumber(largest)}, the search ${effect}. ` +
      `Set exploration to about ${formatExactly(suited)}, or rescale the utilities.`,
  ]
}

/** Settings that do less than they seem to. */
function protocolNotices(settings: Settings, source: GameSource): string[] {
  const { actions } = outlineOf(source)
  const hasBeliefs = 'file' in source && gameInFile(source.file).beliefs !== undefined
  return [
    settings.information === 'beliefs' &&
      !settings.beliefNoise &&
      !hasBeliefs &&
      'With no beliefNoise, and no beliefs in the game, every belief is the truth.',
    hasBeliefs && !hidesUtilities(settings) && "The game's beliefs count only under information: beliefs.",
    settings.moves === 'simultaneous' &&
      sum(actions) <= SOLVED_BY_DEFAULT &&
      'Under simultaneous moves there is no exact play, and so no L1 error.',
    settings.dealSize === 3 && actions.length < 3 && 'dealSize 3 has no effect on a game of two players.',
  ].filter((notice) => notice !== false)
}

export function review(setup: Setup, source: GameSource): Review {
  const settings = setup.settings as Settings
  const { actions, goals } = outlineOf(source)
  const { dealSize = 2 } = settings
  const pairs = countPairs(actions.length, dealSize)
  const result: Review = { problems: [], notices: [], secondsPerEpisode: 0, secondsPerGame: 0, bytes: 0 }
  const refuse = (field: string, message: string): void =>
    void result.problems.push({ path: [field], message })
  const solving = (field: string, cure: string): Cost => {
    const cost = costOfSolving(source, settings)
    const refusal = exactRefusal(cost)
    // Only some seeds' payoffs could then be ranked, and solving only those would bias the mean.
    const unranked = settings.jitter && exactRefusal({ ...cost, ...cost.byPayoffs })
    if (refusal) refuse(field, `${refusal} ${cure}`)
    else if (unranked)
      refuse(field, `${unranked} That is with jitter, which needs the slower method. ${cure}`)
    return cost
  }

  if ('generate' in source) {
    const recipe = source.generate as Recipe
    result.problems = recipeProblems(recipe).map((problem) => ({
      ...problem,
      path: ['generate', ...problem.path],
    }))
    result.secondsPerGame = 1e-4 + goals * recipe.players * (3e-7 + 2e-9 * recipe.factors)
  }
  if (result.problems.length === 0) result.problems = whatIfProblems(settings, source)
  const bundles = countBundles(Math.max(...actions), settings.budget)
  if (bundles > MAX_BUNDLES) {
    refuse(
      'budget',
      `With ${Math.max(...actions)} actions and a budget of ${settings.budget}, one player has more than ` +
        `${formatCount(MAX_BUNDLES)} bundles to offer. Lower the budget.`,
    )
  }
  // A game's size does not tell whether its no-negotiation baseline can be found, so that is tried before any play.
  if ('file' in source && settings.yardstick === 'actual' && result.problems.length === 0) {
    const refusal = noNegotiationRefusal(changedGame(gameInFile(source.file), settings, 0))
    if (refusal) refuse('games', refusal)
  }
  if (result.problems.length > 0) return result
  result.notices.push(...protocolNotices(settings, source))
  if (agentsOf(setup).some(isModel)) {
    result.demand = demandOf(setup, source)
    result.notices.push(...unusedWordings(setup))
  }

  if (settings.exact) {
    const cost = solving('exact', 'Set exact to false, or use fewer actions or rounds.')
    result.secondsPerGame += cost.seconds
    result.bytes += result.bytesPerGame = cost.bytes
  }
  const size = {
    actions,
    goals,
    generated: 'generate' in source,
    turns: actions.length * settings.rounds,
    budget: settings.budget,
    dealSize,
    ties: settings.ties,
  }
  if (settings.ceiling) result.secondsPerGame += ceilingSeconds(size)
  const named = Object.values(setup.seats ?? {})
  const tableHasLens = !setup.agent.outside && 'partner' in setup.agent.settings
  for (const agent of [setup.agent, ...named]) {
    if (isAsked(agent)) continue
    const search = 'partner' in agent.settings ? (agent.settings as LensSettings) : undefined
    const context =
      agent === setup.agent
        ? { seats: actions.length - named.length, amongLenses: false }
        : { seats: 1, amongLenses: tableHasLens }
    const cost = agent.outside
      ? { ...lensCost(size, search!), seconds: ownLensSeconds(size, search!) }
      : (agentKind(agent).cost?.(size, context, agent.settings) ??
        solving('agents', 'Use a lens as the agent, or a smaller game.'))
    // Seats that believe different things share no work. A learner's seats never do, which its own estimate counts.
    const learns = !agent.outside && agentKind(agent).beliefs !== undefined
    const apart = hidesUtilities(settings) && !learns ? context.seats : 1
    result.secondsPerEpisode += cost.seconds * Math.sqrt(apart)
    result.bytes += cost.bytes
    if (search?.partner === 'mcts' && 'file' in source)
      result.notices.push(...explorationNotices(gameInFile(source.file), search.exploration))
    if (search?.partner === 'mcts' && search.simulations <= actions.length + pairs) {
      const simulations = plural(search.simulations, 'simulation')
      result.notices.push(
        pairs > 0
          ? `With ${simulations}, ${actions.length} players and ${plural(pairs, 'pair')}, the search cannot weigh every ` +
              `partner and pair. Raise simulations above ${formatCount(actions.length + pairs)}.`
          : `With ${simulations} and ${actions.length} players, the search cannot weigh every ` +
              'partner. Raise simulations above the number of players.',
      )
    }
  }
  return result
}
