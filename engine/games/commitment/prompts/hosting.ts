import type { AgentSetup, GameSource, Setup } from '../../../core/episode'
import { isModel, type Guests, type Hosting } from '../../../core/external'
import { agentOfSeat } from '../../../core/lineup'
import { CHARACTERS_PER_TOKEN, type Demand } from '../../../core/models'
import { PythonRandom } from '../../../core/random/python-random'
import { range, sum } from '../../../input/numbers'
import { agentKind } from '../agents'
import { LensEvaluator } from '../agents/evaluator'
import { LENS_NAMES } from '../agents/lens'
import { LENS_PARAMETERS } from '../agents/lens-agent'
import { valuesBy } from '../agents/own-lens'
import { commit, nothingCommitted, type Committed } from '../rules/game'
import { offerFault, openNegotiation, proposerAt, type Negotiation } from '../rules/protocol'
import type { Settings } from '../rules/settings'
import { gameInFile, gameOf, outlineOf } from '../rules/source'
import { ExactPlay } from '../solvers/exact'
import { gameBlanks, OFFERS_RECALLED } from './questions'
import { ANSWER, PROPOSE, RULES } from './texts'

const LINES_SAMPLED = 10

function demand(setup: Setup, source: GameSource): Demand {
  const settings = setup.settings as Settings
  const { names, actions, goals } = outlineOf(source)
  const models = names.filter((name) => isModel(agentOfSeat(setup, name))).length
  const blanks = 'file' in source && gameBlanks(openNegotiation(gameInFile(source.file), settings, 0), 0)
  const listing = blanks ? blanks.players.length : 6 * sum(actions) + 6 * names.length
  const game = blanks ? Object.values(blanks).join().length : listing + goals * (75 + 8 * names.length)
  const offer = 45 + (2 * listing) / Math.max(1, sum(actions))
  const history = offer * Math.min(OFFERS_RECALLED, (names.length * settings.rounds) / 2)
  const characters = RULES.text.length + PROPOSE.text.length + game + listing + history + offer
  // Each proposes once a round, and on average is made at most one offer.
  const calls = 2 * models * settings.rounds
  return { calls, tokens: (calls * characters) / CHARACTERS_PER_TOKEN }
}

/** The state after each turn but the last, on lines where half of the turns follow exact play and half stray. */
function sampleStates(negotiation: Negotiation, exact: ExactPlay, seed: number): [Committed, number][] {
  const { game, turns } = negotiation
  const random = new PythonRandom([seed])
  return range(LINES_SAMPLED).flatMap(() => {
    let committed = nothingCommitted(game)
    return range(turns - 1).map((turn): [Committed, number] => {
      const partner = random.below(game.players.length)
      const parties = [...new Set([proposerAt(negotiation, turn), partner])]
      const actions = parties.flatMap((p) => game.players[p].actions).filter(() => random.below(3) === 0)
      const offer = random.below(2) ? exact.offer(committed, turn) : { partner, actions }
      if (!offerFault(negotiation, { turn, committed, offer: null }, offer))
        committed = commit(committed, offer.actions)
      return [committed, turn + 1]
    })
  })
}

function valuesOf(negotiation: Negotiation, agent: AgentSetup, guests: Guests): ReturnType<typeof valuesBy> {
  const { game } = negotiation
  if (!agent.outside) {
    const evaluator = new LensEvaluator(negotiation, agentKind(agent).lens!)
    return (state) => game.players.map((_, p) => evaluator.lens.value(evaluator.locate(state), p))
  }
  const { value, inTime } = guests.lens(agent)
  const values = valuesBy(value, game)
  return (state, turnsLeft) => inTime(() => values(state, turnsLeft))
}

async function errors(setup: Setup, source: GameSource, seed: number, guests: Guests): Promise<number[]> {
  const negotiation = openNegotiation(await gameOf(source, seed), setup.settings as Settings, seed)
  const { game, turns } = negotiation
  const exact = new ExactPlay(negotiation, nothingCommitted(game))
  const values = valuesOf(negotiation, setup.agent, guests)
  return sampleStates(negotiation, exact, seed).flatMap(([state, turn]) => {
    const truth = exact.value(state, turn)
    return values(state, turns - turn).map((value, p) => value - truth[p])
  })
}

export const hosting: Hosting = {
  prompts: [RULES, PROPOSE, ANSWER],
  demand,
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
  lenses: {
    parameters: LENS_PARAMETERS,
    builtIn: [...LENS_NAMES],
    sample: { generate: { players: 4, actions: 2, goals: 10, allOrNothing: 0.3 } },
    errors,
  },
}
