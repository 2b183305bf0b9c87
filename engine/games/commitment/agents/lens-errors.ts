import type { AgentSetup, Episode } from '../../../core/episode'
import type { ExternalAgents } from '../../../core/external'
import { PythonRandom } from '../../../core/random/python-random'
import { range } from '../../../input/numbers'
import { commit, openingState, type Committed } from '../rules/game'
import { offerFault, openNegotiation, proposerAt, type Negotiation } from '../rules/protocol'
import type { Settings } from '../rules/settings'
import { gameInFile } from '../rules/source'
import { ExactPlay } from '../solvers/exact'
import { agentKind } from '.'
import { LensEvaluator } from './evaluator'
import { valuerOf } from './own-lens-calls'

const LINES_SAMPLED = 10

/** The state after each turn but the last, on lines where half of the turns follow exact play and half stray. */
function sampleStates(negotiation: Negotiation, exact: ExactPlay, seed: number): [Committed, number][] {
  const { game, turns } = negotiation
  const random = new PythonRandom([seed])
  return range(LINES_SAMPLED).flatMap(() => {
    let committed = openingState(game)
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

function valuesOf(
  negotiation: Negotiation,
  agent: AgentSetup,
  external: ExternalAgents,
): (state: Committed, turnsLeft: number) => number[] {
  const { game } = negotiation
  if (!agent.outside) {
    const evaluator = new LensEvaluator(negotiation, agentKind(agent).lens!)
    return (state) => game.players.map((_, p) => evaluator.lens.value(evaluator.locate(state), p))
  }
  const { value, inTime } = external.lens(agent)
  const valuer = valuerOf(value, game)
  return (state, turnsLeft) => inTime(() => Array.from(valuer(state, turnsLeft)))
}

/** The gaps between the values of the setup's lens and exact values, over a sample of one game's states. */
export function lensErrors({ setup, game: file, seed }: Episode, external: ExternalAgents): number[] {
  const negotiation = openNegotiation(gameInFile(file), setup.settings as Settings, seed)
  const { game, turns } = negotiation
  const exact = new ExactPlay(negotiation, openingState(game))
  const values = valuesOf(negotiation, setup.agent, external)
  return sampleStates(negotiation, exact, seed).flatMap(([state, turn]) => {
    const truth = exact.value(state, turn)
    return values(state, turns - turn).map((value, p) => value - truth[p])
  })
}
