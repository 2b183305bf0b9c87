import { agentKind } from '../../../engine/commitment/agents'
import { committedActions } from '../../../engine/commitment/game'
import { parseGame } from '../../../engine/commitment/game-file'
import { commitmentMachine, openNegotiation } from '../../../engine/commitment/protocol'
import { packMoves, replayTurns } from '../../../engine/commitment/record'
import { RULE_SETS } from '../../../engine/commitment/rules'
import { SCENARIOS } from '../../../engine/commitment/scenarios'
import { drive } from '../../../engine/machine'
import { defaultsOf } from '../../../engine/parameter'

/** Self-play under the standard rules and every default. */
export async function playScenario(name: string, use: string, seed = 0) {
  const game = parseGame(SCENARIOS[name])
  const negotiation = openNegotiation(game, { ...RULE_SETS.standard, rounds: 5, budget: 2 }, seed)
  const kind = agentKind({ use, version: 1, settings: {} })
  const agent = kind.create(negotiation, defaultsOf(kind.parameters), { seed, repeat: 0 })
  const machine = commitmentMachine(negotiation)
  const { state, moves } = await drive(
    machine,
    game.players.map(() => agent),
  )
  return {
    game,
    negotiation,
    ...(await replayTurns(negotiation, packMoves(moves))),
    payoffs: machine.outcome(state),
    committed: committedActions(state.committed).map((action) => game.actions[action].name),
  }
}
