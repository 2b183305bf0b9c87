import type { GameSource, Setup } from '../../core/episode'
import type { Family, Headline, Table } from '../../core/family'
import { agentOfSeat } from '../../core/lineup'
import { drive } from '../../core/machine'
import type { Values } from '../../core/parameter'
import { sum } from '../../input/numbers'
import { AGENTS, seatAgents } from './agents'
import { LENS_NAMES } from './agents/lens'
import { PAPER_CLAIMS } from './claims'
import { measureYardsticks, METRICS, scoreEpisode, type Yardsticks } from './metrics'
import { hosting } from './prompts/hosting'
import { playWithGuests } from './prompts/seats'
import { records } from './replay/records'
import { review } from './review'
import { makeGameFile } from './rules/game-file'
import { RECIPE_PARAMETERS } from './rules/generator'
import { commitmentMachine, drawOrder, openNegotiation, type Negotiation } from './rules/protocol'
import { packMoves, type PackedTurn } from './rules/record'
import {
  LINEARISED_NOTE,
  RULE_OPTIONS,
  RULE_SETS,
  SETTINGS,
  SOLVED_BY_DEFAULT,
  type Settings,
} from './rules/settings'
import { checkGame, gameOf, outlineOf } from './rules/source'
import { SCENARIOS } from './scenarios'
import { SEATINGS } from './seatings'

async function open(source: GameSource, seed: number): Promise<Table> {
  const given = await gameOf(source, seed)
  const game = given.order ? given : { ...given, order: drawOrder(given.players.length, seed) }
  const negotiationOf = (setup: Setup): Negotiation => openNegotiation(game, setup.settings as Settings, seed)
  const measured = new Map<string, Yardsticks>()
  return {
    file: 'file' in source ? source.file : makeGameFile(game),
    async play(setup, repeat, guests) {
      const negotiation = negotiationOf(setup)
      const lineup = game.players.map(({ name }) => agentOfSeat(setup, name))
      if (guests) return packMoves(await playWithGuests(negotiation, lineup, { seed, repeat }, guests))
      const { moves } = await drive(
        commitmentMachine(negotiation),
        seatAgents(negotiation, lineup, { seed, repeat }),
      )
      return packMoves(moves)
    },
    needsSolver: ({ settings }) => settings.ceiling === true,
    score(setup, moves, solver) {
      const { rounds, budget, exact, yardstick, exclusive } = setup.settings as Settings
      const key = [rounds, budget, exact, yardstick, exclusive, solver !== undefined].join()
      if (!measured.has(key)) measured.set(key, measureYardsticks(negotiationOf(setup), exact, solver))
      const apart =
        setup.seats &&
        Object.keys(setup.seats).map((seat) => game.players.findIndex(({ name }) => name === seat))
      return scoreEpisode(game, moves as PackedTurn[], measured.get(key)!, apart)
    },
  }
}

/** As in the paper: error on the games that are solved, and improvement on those that are not. */
function headlinesOf(cells: readonly Values[]): Headline[] {
  const layout = { x: 'allOrNothing', facets: ['payoff_range', 'alignment'] }
  const [solved, unsolved] = [true, false].map((exact) => cells.filter((cell) => cell.exact === exact))
  if (solved.length === 0) return [{ metric: 'improvement', ...layout, filters: {} }]
  const only = (chosen: Values[], others: Values[]): Headline['filters'] => {
    if (chosen.length === 0 || others.length === 0) return {}
    const actions = new Set(chosen.map((cell) => cell.actions))
    const tellsApart =
      chosen.every((cell) => 'actions' in cell) && others.every((cell) => !actions.has(cell.actions))
    return tellsApart ? { actions: [...actions] } : { exact: [chosen[0].exact] }
  }
  return [
    { metric: 'l1_error', ...layout, filters: only(solved, unsolved) },
    { metric: 'improvement', ...layout, filters: only(unsolved, solved) },
  ]
}

/** Tables where one seat switches have a view of their own, and pills are a study of their own. */
function headlines(cells: readonly Values[]): Headline[] {
  const unmixed = cells.filter((cell) => !('deviator' in cell))
  const plain = unmixed.filter(({ poisonPill }) => poisonPill !== true)
  const withoutPills = plain.length < unmixed.length && plain.length > 0
  const filters = {
    ...(unmixed.length < cells.length && { agent: [...new Set(unmixed.map(({ agent }) => agent))] }),
    ...(withoutPills && { poisonPill: [...new Set(plain.map(({ poisonPill }) => poisonPill ?? null))] }),
  }
  return headlinesOf(withoutPills ? plain : unmixed).map((headline) => ({
    ...headline,
    filters: { ...headline.filters, ...filters },
  }))
}

const AGAINST_A_YARDSTICK = [
  'l1_error',
  'improvement',
  'below_no_negotiation',
  'no_negotiation_welfare',
  'pills_refused',
]

export const commitment: Family = {
  name: 'commitment',
  label: 'Commitment games',
  version: 1,
  generator: RECIPE_PARAMETERS,
  settings: SETTINGS,
  ruleOptions: RULE_OPTIONS,
  ruleSets: RULE_SETS,
  ruleSetHelp: {
    standard: 'The lenses as the paper defines them, measured on the real game.',
    published: "What the authors' code does, which gives the paper's figures.",
  },
  agents: AGENTS,
  defaultAgents: [...LENS_NAMES],
  seatings: SEATINGS,
  metrics: METRICS,
  claims: PAPER_CLAIMS,
  builtIn: SCENARIOS,
  checkGame,
  seatNames: (source) => outlineOf(source).names,
  // Off is the same as unset, so that the two share their episodes.
  settle: ({ ceiling, ...settings }, source) => ({
    exact: sum(outlineOf(source).actions) <= SOLVED_BY_DEFAULT,
    ...settings,
    ...(ceiling === true && { ceiling }),
  }),
  review,
  open,
  records,
  hosting,
  headlines,
  caveats: (cell, metric) =>
    cell.yardstick === 'linearised' && AGAINST_A_YARDSTICK.includes(metric) ? [LINEARISED_NOTE] : [],
}
