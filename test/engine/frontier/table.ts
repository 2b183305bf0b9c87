import { agentKind, seatAgents } from '../../../engine/commitment/agents'
import type { Game } from '../../../engine/commitment/game'
import { generateGame, RECIPE_PARAMETERS, type Recipe } from '../../../engine/commitment/generator'
import { commitmentMachine, openNegotiation, type Negotiation } from '../../../engine/commitment/protocol'
import { packMoves } from '../../../engine/commitment/record'
import { RULE_SETS } from '../../../engine/commitment/rules'
import type { AgentSetup } from '../../../engine/family'
import { withDefaults } from '../../../engine/lineup'
import { drive } from '../../../engine/machine'
import { defaultsOf, type Values } from '../../../engine/parameter'

export function agent(use: string, settings: Values = {}): AgentSetup {
  const usual = withDefaults(agentKind({ use, version: 1, settings }))
  return { ...usual, settings: { ...usual.settings, ...settings } }
}

export const standard = (game: Game, seed = 0, rounds = 5) =>
  openNegotiation(game, { ...RULE_SETS.standard, rounds, budget: 2 }, seed)

export const generated = async (recipe: Partial<Recipe>, seed: number) =>
  standard(await generateGame({ ...defaultsOf(RECIPE_PARAMETERS), ...recipe } as Recipe, seed), seed)

/** The agents are dealt round the table. */
export async function play(negotiation: Negotiation, ...agents: AgentSetup[]) {
  const machine = commitmentMachine(negotiation)
  const lineup = negotiation.game.players.map((_, seat) => agents[seat % agents.length])
  const { state, moves } = await drive(machine, seatAgents(negotiation, lineup, { seed: 0, repeat: 0 }))
  return { state, turns: packMoves(moves), payoffs: machine.outcome(state) }
}
