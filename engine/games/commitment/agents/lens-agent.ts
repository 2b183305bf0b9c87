import type { OnProgress } from '../../../core/match'
import type { Parameter } from '../../../core/parameter'
import { PythonRandom } from '../../../core/random/python-random'
import type { LensName } from './lens'
import { LensEvaluator, type Evaluator, type Position } from './evaluator'
import { counterpartsOf } from '../rules/counterparts'
import type { CommitmentAgent, Negotiation } from '../rules/protocol'
import { greedyPartner, PartnerSearch } from './search'

export type LensSettings =
  { partner: 'mcts'; simulations: number; exploration: number } | { partner: 'greedy' | 'random' }

/** Tells one episode's chance draws from another's. */
export interface Chance {
  seed: number
  repeat: number
}

export const LENS_PARAMETERS: Parameter[] = [
  {
    name: 'partner',
    label: 'Partner choice',
    help: 'By tree search, by the best immediate offer, or at random.',
    domain: { kind: 'choice', choices: ['mcts', 'greedy', 'random'] },
    default: 'mcts',
  },
  {
    name: 'simulations',
    label: 'Simulations',
    help: 'The size of the search tree on each turn. Keep it above the number of players, and pairs if any.',
    domain: { kind: 'whole', min: 1, max: 100_000 },
    default: 50,
    onlyWhen: { partner: 'mcts' },
  },
  {
    name: 'exploration',
    label: 'Exploration',
    help: 'How strongly the search favours partners that it has tried less.',
    domain: { kind: 'real', min: 0, max: 1e12 },
    default: 10,
    onlyWhen: { partner: 'mcts' },
  },
]

type PartnerChoice = (position: Position, turn: number) => number

function partnerChoice(
  evaluator: Evaluator,
  settings: LensSettings,
  { seed, repeat }: Chance,
): PartnerChoice {
  const { negotiation } = evaluator
  switch (settings.partner) {
    case 'mcts': {
      const search = new PartnerSearch(evaluator, settings.simulations, settings.exploration)
      return (position, turn) => search.choosePartner(position, turn)
    }
    case 'greedy':
      return (position, turn) => greedyPartner(evaluator, position, turn)
    case 'random': {
      // Drawn for every turn at once, so that a turn's draw does not depend on who played the others.
      const random = new PythonRandom([seed, repeat])
      const counterparts = counterpartsOf(negotiation).sort((a, b) => a - b)
      const draws = Array.from(
        { length: negotiation.turns },
        () => counterparts[random.below(counterparts.length)],
      )
      return (_, turn) => draws[turn]
    }
  }
}

export function lensAgent(
  negotiation: Negotiation,
  lens: LensName,
  settings: LensSettings,
  chance: Chance,
  onProgress?: OnProgress,
): CommitmentAgent {
  return searchingAgent(new LensEvaluator(negotiation, lens, onProgress), settings, chance)
}

export function searchingAgent(
  evaluator: Evaluator,
  settings: LensSettings,
  chance: Chance,
): CommitmentAgent {
  const choosePartner = partnerChoice(evaluator, settings, chance)
  return {
    move({ turn, committed, offer }) {
      const position = evaluator.locate(committed, turn)
      if (offer) return { accept: evaluator.accepts(position, turn, offer) }
      return evaluator.bestOffer(position, turn, choosePartner(position, turn))
    },
  }
}
