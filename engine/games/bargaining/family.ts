import { z } from 'zod'
import type { AgentSetup, Episode, GameSource, Setup } from '../../core/episode'
import type { AgentKind, Family, Headline, Records, Review, Table } from '../../core/family'
import { agentOfSeat, agentsOf, isPerson, withDefaults } from '../../core/lineup'
import { drive } from '../../core/machine'
import { MODEL_PREFIX } from '../../core/models'
import type { Values } from '../../core/parameter'
import { InputError, type Problem } from '../../input/errors'
import * as schema from '../../input/schema'
import { foldCase, quote } from '../../input/words'
import { OUTCOME_KEYS, transcriptOf, writeAccount } from './account'
import { agentKind, AGENTS, seatAgent } from './agents'
import { BUILT_IN } from './built-in'
import type { Game } from './game'
import { checkGame, fileOf, gameInFile, gameOf, idleKeysOf, parametersOf, valuesOf } from './game-file'
import { machineOf, openMatch, SETTINGS, statesOf, type Match } from './match'
import { CONTEST, METRICS, scoreOutcome } from './metrics'
import { playOn } from './play-on'
import { hosting } from './prompts/hosting'
import { askedAgent } from './prompts/questions'
import { playScript } from './script'
import { SEATINGS } from './seatings'
import { findGames } from './sources'
import { menuOf } from './terms'

export const matchOf = ({ game, setup, seed }: Omit<Episode, 'moves'>): Match =>
  openMatch(gameInFile(game), setup.settings, seed)

function open(source: GameSource, seed: number): Promise<Table> {
  const game = gameOf(source)
  return Promise.resolve({
    file: fileOf(source),
    async play(setup, repeat, guests) {
      const match = openMatch(game, setup.settings, seed)
      const machine = machineOf(match)
      let state = machine.start()
      const seats = game.roles.map((role, seat) => {
        const agent = agentOfSeat(setup, role)
        return agent.outside
          ? askedAgent(match, seat, guests!.respondent(agent), () => state)
          : seatAgent(agent, match, { seat, seed, repeat })
      })
      return (await drive({ ...machine, apply: (...step) => (state = machine.apply(...step)) }, seats)).moves
    },
    score(setup, moves) {
      const match = openMatch(game, setup.settings, seed)
      const state = statesOf(match, moves).at(-1)!
      return scoreOutcome(machineOf(match).outcome(state), state.attempts)
    },
  })
}

function ownSeats(source: GameSource, agents: readonly AgentKind[]): Record<string, AgentSetup> {
  const game = gameOf(source)
  if (game.protocol !== 'redline') return {}
  const kind = agents.find(
    ({ name }) => foldCase(name) === foldCase(game.vendor) || name === MODEL_PREFIX + game.vendor,
  )
  if (kind) return { vendor: withDefaults(kind) }
  const message = `${quote(game.vendor)} is no agent of Parley's, and no language model is set up. Set OPENAI_API_KEY or OPENAI_BASE_URL, or add a model of that name to the settings. To play offline, set opponent_model: scripted.`
  throw new InputError([{ path: ['params', 'opponent_model'], message }])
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

function review(setup: Setup, source: GameSource): Review {
  const game = gameOf(source)
  const problems = game.roles.flatMap((role, seat): Problem[] => {
    const agent = agentOfSeat(setup, role)
    const refusal = !isPerson(agent) && !agent.outside && agentKind(agent).refusal(game, seat)
    return refusal ? [{ path: ['agents'], message: `${quote(agent.use)} as ${role}: ${refusal}` }] : []
  })
  const packages =
    game.protocol === 'platform' && game.limits.kind === 'issues' ? menuOf(game.limits).length : 0
  const secondsPerEpisode = 5e-5 + game.rounds * (1e-5 + 2e-7 * game.rounds + 5e-8 * packages)
  return {
    problems: problems.slice(0, 1),
    notices: ignoredSettings(game, setup),
    secondsPerEpisode,
    secondsPerGame: 0,
    bytes: 0,
  }
}

const ignored = z.unknown().optional()
const turnSchema = schema.fields({
  round: ignored,
  role: schema.name.optional(),
  action: z.custom((action) => action !== undefined, schema.expecting('the action')),
  invalid: ignored,
})

/** A record holds every attempt, so an edit that makes one invalid must not pass for what was played. */
function readTurns(episode: Omit<Episode, 'moves'>, given: readonly unknown[]): unknown[] {
  const { turns } = schema.parse(z.object({ turns: z.array(turnSchema) }), { turns: given })
  const replies = turns.map(({ action }) => action)
  const match = matchOf(episode)
  const machine = machineOf(match)
  turns.reduce((before, { role, invalid, action }, index) => {
    const refuse = (message: string): never => {
      throw new InputError(`Turn ${index + 1}: ${message}`)
    }
    const mover = before.seat === null ? refuse('The game is already over.') : match.game.roles[before.seat]
    if (role !== undefined && foldCase(role) !== foldCase(mover))
      refuse(`${mover} is to move, not ${quote(role)}.`)
    const after = machine.apply(before, action as object)
    const { fault } = after.attempts.at(-1)!
    return fault && !invalid ? refuse(fault.reason) : after
  }, machine.start())
  return replies
}

const promising =
  <Result>(work: (episode: Episode, match: Match) => Result) =>
  (episode: Episode): Promise<Result> =>
    new Promise((resolve) => resolve(work(episode, matchOf(episode))))

const records: Records = {
  outcome: OUTCOME_KEYS,
  check: promising(({ moves }, match) => ({ over: statesOf(match, moves).at(-1)!.seat === null })),
  write: promising(({ moves }, match) => writeAccount(match, moves)),
  playOn: (episode, _, move) => playOn(matchOf(episode), episode, move),
  read: readTurns,
  transcribe: promising(({ moves }, match) => transcriptOf(match, moves)),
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

export const bargaining: Family = {
  name: 'bargaining',
  label: 'Bargaining games',
  version: 1,
  generator: [],
  settings: SETTINGS,
  ruleOptions: [],
  ruleSets: { standard: {} },
  ruleSetHelp: { standard: "The rules of each game. Their options are among the game's parameters." },
  agents: AGENTS,
  defaultAgents: ['boulware', 'linear', 'conceder', 'tit-for-tat'],
  seatings: SEATINGS,
  metrics: METRICS,
  contest: CONTEST,
  claims: [],
  builtIn: BUILT_IN,
  checkGame,
  findGames,
  params: { declared: parametersOf, values: valuesOf, idle: idleKeysOf },
  seatNames: (source) => gameOf(source).roles,
  ownSeats,
  settle: (settings) => settings,
  review,
  open,
  playScript,
  records,
  hosting,
  headlines,
  caveats,
}
