import { agentsOf, type GameSource, type Setup } from '../../core/episode'
import { isModel } from '../../core/external'
import type { Family, FixedSeat, Headline, Review } from '../../core/family'
import { agentOfSeat, isPerson } from '../../core/lineup'
import type { Match } from '../../core/match'
import type { Values } from '../../core/parameter'
import { gist } from '../../core/replies/loose-json'
import { TALK, talkOf } from '../../core/talk'
import type { Problem } from '../../input/errors'
import { quote } from '../../input/words'
import { OUTCOME_KEYS, readTurns, transcriptOf, writeAccount } from './account'
import type { Move } from './action'
import { AGENTS, refusalOf, seatAgent } from './agents'
import { BUILT_IN } from './built-in'
import { trainingFor } from './encoding/training'
import type { Game } from './game'
import { checkGame, gameInFile, gameOf, idleKeysOf, parametersOf, valuesOf } from './game-file'
import { limitsOf } from './limits'
import { CONTEST, METRICS, scoreOutcome } from './metrics'
import { machineOf, openNegotiation, talkRulesOf, type State, type View } from './negotiation'
import { demandOf } from './prompts/demand'
import { questionFor } from './prompts/questions'
import { PROMPTS } from './prompts/texts'
import { orderProblems, withRecordedOrder } from './recorded-order'
import { playScript } from './script'
import { SEATINGS } from './seatings'
import { SETTINGS } from './settings'
import { findGames, recognises } from './sources'
import { TABLES } from './tables'
import { menuOf } from './terms'

function open(file: object, settings: Values, seed: number): Match<State, Move, View> {
  const negotiation = openNegotiation(gameInFile(file), settings, seed)
  const machine = machineOf(negotiation)
  const match: Omit<Match<State, Move, View>, keyof typeof machine> = {
    seats: negotiation.game.roles,
    agent: (setup, place) => seatAgent(setup, negotiation, { ...place, seed }),
    question: questionFor,
    talk: talkRulesOf(negotiation),
    limits: limitsOf(negotiation),
    training: trainingFor(negotiation, machine),
    encode: (moves) => ({ moves: [...moves] }),
    decode: ({ moves }) => moves as Move[],
    score: ({ states }) => scoreOutcome(machine.outcome(states.at(-1)!), states.at(-1)!.attempts),
    account: (history) => writeAccount(negotiation, history),
    readTurns: (turns) => readTurns(negotiation, turns),
    transcript: (history, { after }) => transcriptOf(negotiation, history, after),
  }
  // Spreading the machine into a new object would cost a twentieth of an episode.
  return Object.assign(match, machine)
}

function fixedSeats(source: GameSource): FixedSeat[] {
  const game = gameOf(source)
  const cure = 'To play offline, set opponent_model: scripted.'
  return game.protocol === 'redline'
    ? [{ seat: 'vendor', agent: game.vendor, field: ['params', 'opponent_model'], cure }]
    : []
}

function ignoredSettings(game: Game, setup: Setup): string[] {
  const changed = SETTINGS.filter(({ name, default: usual }) => (setup.settings[name] ?? usual) !== usual)
  if (game.protocol === 'redline')
    return changed.map(({ name }) => `${name} has no effect in redline, whose roles and order are fixed.`)
  const reads = agentsOf(setup).some((agent) => agent.outside || isPerson(agent))
  return !reads && changed.some(({ name }) => name === 'labels')
    ? ['labels has no effect on games between scripted agents, which read no labels.']
    : []
}

/** A move's terms and its message are keys of one object, so the message would be read as that issue's option. */
function talkProblems(game: Game, { settings }: Setup): Problem[] {
  const issues = game.protocol === 'platform' && game.limits.kind === 'issues' ? game.limits.issues : []
  const taken = talkOf(settings) !== 'off' && issues.find(({ name }) => gist(name) === 'message')
  return taken
    ? [{ path: ['talk'], message: `With talk, no issue can be named ${quote(taken.name)}. Rename it.` }]
    : []
}

function review(setup: Setup, source: GameSource): Review {
  const game = gameOf(source)
  const problems = game.roles.flatMap((role, seat): Problem[] => {
    const agent = agentOfSeat(setup, role)
    const refusal = !isPerson(agent) && !agent.outside && refusalOf(agent, game, seat)
    return refusal ? [{ path: ['agents'], message: refusal }] : []
  })
  const packages =
    game.protocol === 'platform' && game.limits.kind === 'issues' ? menuOf(game.limits).length : 0
  const secondsPerEpisode = 5e-5 + game.rounds * (1e-5 + 2e-7 * game.rounds + 5e-8 * packages)
  return {
    problems: [...orderProblems(game, setup.settings), ...talkProblems(game, setup), ...problems].slice(0, 1),
    notices: ignoredSettings(game, setup),
    secondsPerEpisode,
    secondsPerGame: 0,
    bytes: 0,
    ...(agentsOf(setup).some(isModel) && { demand: demandOf(setup, source) }),
  }
}

function headlines(cells: readonly Values[]): Headline[] {
  const settlement = [...new Set(cells.flatMap((cell) => cell.settlement ?? []))]
  const deals: Headline = { metric: 'agreement_rate', x: 'game', facets: [], filters: {} }
  const reward: Headline = {
    metric: 'negotiation_reward',
    x: 'settlement',
    facets: [],
    filters: { settlement },
  }
  return settlement.length > 0 ? [deals, reward] : [deals]
}

function caveats(cell: Values, metric: string): string[] {
  const exploitable =
    cell.settlement === 'midpoint' && ['negotiation_reward', 'agreed_cap_metric'].includes(metric)
  return exploitable ? ['With midpoint settlement, an absurd last demand earns the full reward.'] : []
}

export const bargaining: Family<State, Move, View> = {
  spec: {
    name: 'bargaining',
    label: 'Bargaining games',
    version: 1,
    generator: [],
    settings: [...SETTINGS, TALK],
    ruleOptions: [],
    ruleSets: {
      standard: {
        help: "The rules of each game. Their options are among the game's parameters.",
        options: {},
      },
    },
    params: { declared: parametersOf, values: valuesOf, idle: idleKeysOf },
    agents: AGENTS,
    defaultAgents: ['boulware', 'linear', 'conceder', 'tit-for-tat'],
    seatings: SEATINGS,
    metrics: METRICS,
    tables: TABLES,
    contest: CONTEST,
    prompts: PROMPTS,
    privatePayoffs: () => true,
    outcomeKeys: OUTCOME_KEYS,
    trials: [
      ...['company_car', 'resource_allocation', 'integrative_negotiations'].map((game) => ({
        title: game,
        entry: { game },
      })),
      {
        title: 'redline-negotiate',
        entry: { game: 'redline-negotiate', params: { opponent_model: 'AGENT' } },
      },
    ],
    headlines,
    caveats,
  },
  games: {
    builtIn: BUILT_IN,
    recognises,
    check: checkGame,
    find: findGames,
    seats: (source) => gameOf(source).roles,
    fixedSeats,
  },
  settleRecord: (file, ...record) => withRecordedOrder(gameInFile(file), ...record),
  review,
  open,
  playScript,
}
