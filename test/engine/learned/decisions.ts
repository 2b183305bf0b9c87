import { createHash } from 'node:crypto'
import { asAgent, plannerDecider } from '../../../engine/games/commitment/agents/learned/planner'
import { networksOf } from '../../../engine/games/commitment/agents/learned/weights'
import { lensAgent } from '../../../engine/games/commitment/agents/lens-agent'
import type { Game } from '../../../engine/games/commitment/rules/game'
import { commitmentMachine } from '../../../engine/games/commitment/rules/machine'
import { openNegotiation } from '../../../engine/games/commitment/rules/protocol'
import { RULE_SETS } from '../../../engine/games/commitment/rules/settings'
import { driveSeats } from '../../support/play'
import { generated } from './table'

/**
 * A digest of all that the planner weighs, alone and among lenses, in games with exclusive pairs, a forbidden action
 * and an absent party. `beforeMove` is called before each move of any seat.
 */
export async function digestOfDecisions(beforeMove = () => {}): Promise<string> {
  const hash = createHash('sha256')
  const changes = [{}, { forbidden: '[{"player":"P1","action":"a0"}]', absent: '["P3"]' }]
  for (const [seed, allOrNothing] of [0, 0.4, 0.8].entries()) {
    const drawn = (await generated({ players: 4, actions: 8, goals: 25, allOrNothing }, seed)).game
    const game: Game = {
      ...drawn,
      exclusive: [
        [1, 9],
        [2, 3],
        [9, 20],
      ],
    }
    for (const [change, amongLenses] of changes.flatMap((one) => [
      [one, false] as const,
      [one, true] as const,
    ])) {
      const negotiation = openNegotiation(
        game,
        { ...RULE_SETS.standard, rounds: 4, budget: 1 + seed, ...change },
        0,
      )
      const decide = plannerDecider(negotiation, networksOf('shipped'), { effort: 60, exactEnding: false })
      const planner = asAgent((state) => {
        const decision = decide(state)
        const { method, choice, valued, offers } = decision
        hash.update(JSON.stringify([method, choice, valued, offers.map(Object.values)]))
        return decision
      })
      const search = { partner: 'mcts', simulations: 20, exploration: 10 } as const
      const lens = lensAgent(negotiation, 'lower', search, { seed, repeat: 0 })
      const seats = game.players.map((_, seat) => (amongLenses && seat > 0 ? lens : planner))
      await driveSeats(
        commitmentMachine(negotiation),
        seats.map((agent) => ({ move: (state) => (beforeMove(), agent.move(state)) })),
      )
    }
  }
  return hash.digest('hex').slice(0, 12)
}
