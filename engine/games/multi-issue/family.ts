import type { Family } from '../../core/family'
import type { Match } from '../../core/match'
import type { Values } from '../../core/parameter'
import { TALK } from '../../core/talk'
import { hasKey } from '../../input/merge'
import { AGENTS, seatAgent } from './agents'
import { encodingFor } from './encoding'
import { genius } from './formats/genius'
import { GENIUS_EXPORTS } from './formats/genius-export'
import { scoreable } from './formats/scoreable'
import { CONTEST, METRICS, scoreOf } from './metrics'
import { questionFor } from './prompts/questions'
import { PRIVATE_TALK, PROMPTS } from './prompts/texts'
import {
  decodeMove,
  describeOutcome,
  describeTurns,
  encodeMove,
  OUTCOME_KEYS,
  readTurns,
  writeAccount,
} from './record'
import { caveats, headlines } from './results'
import { review } from './review'
import { checkGame, FAMILY, namesOf, type GameFile } from './rules/game-file'
import { generatedNames, generateGame, GENERATOR, recipeProblems } from './rules/generator'
import { machineOf, openNegotiation, roundOf, type Move, type State, type View } from './rules/machine'
import { outcomeOf } from './rules/outcome'
import { settle, SETTINGS } from './rules/settings'
import { SCENARIOS } from './scenarios'
import { SEATINGS } from './seatings'
import { solve } from './solve'
import { TABLES } from './tables'

function open(file: object, settings: Values, seed: number): Match<State, Move, View> {
  const negotiation = openNegotiation(file, settings, seed)
  const { agenda, parties } = negotiation
  return {
    seats: agenda.names,
    agent: (setup, place) => seatAgent(setup, negotiation, place, seed),
    question: questionFor,
    talk: { roundOf: (_, turn) => roundOf(agenda, turn), privateFrame: PRIVATE_TALK.name },
    limits: {
      frame: 'They negotiate over several issues. Each values a deal in points of its own.',
      unit: 'points',
      publicTurns: ({ states }, after) => describeTurns(agenda, states.at(-1)!, after),
      of: (_, seat) => ({ amount: parties[seat].reservation, alsoTold: [] }),
    },
    training: {
      encoding: (seat) => encodingFor(agenda, seat),
      rewards: (state) => outcomeOf(negotiation, state).payoffs,
    },
    encode: (moves) => ({ moves: moves.map(encodeMove) }),
    decode: ({ moves }) => moves.map(decodeMove),
    score: ({ states }) => scoreOf(negotiation, states.at(-1)!),
    account: ({ states }) => writeAccount(negotiation, states.at(-1)!),
    readTurns: (turns) => readTurns(negotiation, turns),
    transcript: ({ states }, { after }) => [
      ...describeTurns(agenda, states.at(-1)!, after),
      '',
      ...describeOutcome(negotiation, states.at(-1)!),
    ],
    ...machineOf(negotiation),
  }
}

export const multiIssue: Family<State, Move, View> = {
  spec: {
    name: FAMILY,
    label: 'Multi-issue games',
    version: 1,
    addedLater: true,
    generator: GENERATOR,
    settings: [...SETTINGS, TALK],
    protocols: { settings: ['protocol'], overruled: [], nameOf: ({ protocol }) => String(protocol) },
    ruleOptions: [],
    ruleSets: {
      standard: {
        help: 'Alternating offers as in Genius, and the vote of the scoreable games.',
        options: {},
      },
    },
    agents: AGENTS,
    defaultAgents: ['boulware', 'conceder', 'frequency', 'micro'],
    seatings: SEATINGS,
    metrics: METRICS,
    tables: TABLES,
    contest: CONTEST,
    prompts: PROMPTS,
    privatePayoffs: () => true,
    separateSeats: () => true,
    outcomeKeys: OUTCOME_KEYS,
    trials: [
      { title: 'shared-laboratory', entry: { game: 'shared-laboratory', rounds: 5 } },
      { title: 'night-flights', entry: { game: 'night-flights', rounds: 1 } },
    ],
    headlines,
    caveats,
  },
  games: {
    builtIn: SCENARIOS,
    recognises: (data) => hasKey(data, 'parties') && hasKey(data, 'issues') && !hasKey(data, 'players'),
    check: checkGame,
    folders: [genius, scoreable],
    exports: GENIUS_EXPORTS,
    generate: (recipe, seed) => Promise.resolve(generateGame(recipe, seed)),
    recipeProblems,
    seats: (source) =>
      'file' in source ? namesOf((source.file as GameFile).parties) : generatedNames(source.generate),
  },
  settle,
  review,
  open,
  solve,
}
