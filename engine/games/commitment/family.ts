import type { Family } from '../../core/family'
import { TALK } from '../../core/talk'
import { hasKey } from '../../input/merge'
import { sum } from '../../input/numbers'
import { AGENTS } from './agents'
import { LENS_NAMES } from './agents/lens'
import { quickEpisodes } from './encoding/quick-episode'
import { headlines } from './headlines'
import { openMatch } from './match'
import { METRICS } from './metrics'
import { PROMPTS } from './prompts/texts'
import { PROTOCOLS } from './protocols'
import { review } from './review'
import { isClimateGame } from './rules/climate'
import { RECIPE_PARAMETERS, recipeProblems, type Recipe } from './rules/generator'
import type { Move, State } from './rules/protocol'
import {
  hidesUtilities,
  LINEARISED_NOTE,
  PROTOCOL_SETTINGS,
  RULE_OPTIONS,
  RULE_SETS,
  SETTINGS,
  SOLVED_BY_DEFAULT,
  WHAT_IF_SETTINGS,
} from './rules/settings'
import { checkGame, findGames, gameInFile, generateFile, outlineOf } from './rules/source'
import { actionNamesOf } from './rules/what-if'
import { settleWhatIf } from './rules/what-if-checks'
import { SCENARIOS } from './scenarios'
import { SEATINGS } from './seatings'
import { TABLES } from './tables'

const AGAINST_A_YARDSTICK = [
  'l1_error',
  'improvement',
  'below_no_negotiation',
  'no_negotiation_welfare',
  'pills_refused',
]

export const commitment: Family<State, Move, State> = {
  spec: {
    name: 'commitment',
    label: 'Commitment games',
    version: 1,
    generator: RECIPE_PARAMETERS,
    protocols: PROTOCOLS,
    settings: [...SETTINGS, TALK, ...PROTOCOL_SETTINGS, ...WHAT_IF_SETTINGS],
    ruleOptions: RULE_OPTIONS,
    ruleSets: {
      standard: {
        help: 'The lenses as the paper defines them, measured on the real game.',
        options: RULE_SETS.standard,
      },
      published: {
        help: "What the authors' code does, which gives the paper's figures.",
        options: RULE_SETS.published,
      },
    },
    agents: AGENTS,
    defaultAgents: [...LENS_NAMES],
    seatings: SEATINGS,
    metrics: METRICS,
    tables: TABLES,
    prompts: PROMPTS,
    privatePayoffs: hidesUtilities,
    separateSeats: (settings) => hidesUtilities(settings) || settings.moves === 'simultaneous',
    outcomeKeys: ['payoffs', 'committed'],
    trials: [
      { title: 'a generated game', entry: { generate: { players: 4, actions: 3, goals: 8 }, rounds: 2 } },
      {
        title: 'beside myopic players',
        entry: {
          generate: { players: 3, actions: 4, goals: 8, alignment: 'cooperative' },
          seating: { P0: 'AGENT', others: 'myopic' },
        },
      },
      { title: 'sea-treaty', entry: { game: 'sea-treaty', rounds: 1, budget: 1, exact: false } },
    ],
    headlines,
    caveats: (cell, metric) =>
      cell.yardstick === 'linearised' && AGAINST_A_YARDSTICK.includes(metric) ? [LINEARISED_NOTE] : [],
  },
  games: {
    builtIn: SCENARIOS,
    recognises: (data) => hasKey(data, 'players') || isClimateGame(data),
    check: checkGame,
    find: findGames,
    generate: generateFile,
    recipeProblems: (recipe) => recipeProblems(recipe as Recipe),
    seats: (source) => outlineOf(source).names,
    actions: (file) => actionNamesOf(gameInFile(file)),
  },
  // Off is the same as unset, so that the two share their episodes.
  settle: ({ ceiling, ...settings }, source) => ({
    exact: sum(outlineOf(source).actions) <= SOLVED_BY_DEFAULT,
    ...settleWhatIf(settings, source),
    ...(settings.moves === 'simultaneous' && { exact: false }),
    ...(ceiling === true && { ceiling }),
  }),
  review,
  open: openMatch,
  quickEpisodes,
}
