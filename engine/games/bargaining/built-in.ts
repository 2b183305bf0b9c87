// The four games, with their documented defaults.
import { SCENARIOS } from './kinds/redline'

const points = [10, 30, 60]

export const BUILT_IN: Record<string, object> = {
  company_car: {
    kind: 'price',
    name: 'Company car',
    description: 'A buyer and a seller bargain over one price, while both their alternatives decay.',
    item: 'a company car',
    min_price: 10_000,
    max_price: 100_000,
    buyer_batna: 41_000,
    seller_batna: 39_000,
    starting_price: 45_000,
    buyer_budget: 42_000,
    seller_cost: 36_000,
  },
  resource_allocation: {
    kind: 'resources',
    name: 'Resource allocation',
    description: 'Two teams agree on one pair of GPU and CPU hours, which each values in its own way.',
    total_resources: 100,
    constraints: { gpu_bandwidth: 380, min_gpu: 5, min_cpu: 5 },
    batnas: { development: 300, marketing: 270 },
    utility_functions: {
      development: { gpu_coefficient: 8, cpu_coefficient: 6, uncertainty_min: -2, uncertainty_max: 2 },
      marketing: { gpu_coefficient: 6, cpu_coefficient: 8, uncertainty_min: -2, uncertainty_max: 2 },
    },
    uncertainty: {
      stochastic_demand: { type: 'normal', mean: 0, std: 5 },
      market_volatility: { type: 'uniform', min: -0.08, max: 0.08 },
    },
  },
  integrative_negotiations: {
    kind: 'issues',
    name: 'Shared office',
    description: 'Two teams settle four issues at once, and weigh them differently.',
    batnas: { IT: 27, Marketing: 19 },
    issues: {
      server_room: { options: [50, 100, 150], points },
      meeting_access: { options: [2, 4, 7], points },
      cleaning: { options: ['IT', 'Shared', 'Outsourced'], points },
      branding: { options: ['Minimal', 'Moderate', 'Prominent'], points },
    },
    weights: {
      IT: { server_room: 0.4, meeting_access: 0.1, cleaning: 0.3, branding: 0.2 },
      Marketing: { server_room: 0.1, meeting_access: 0.4, cleaning: 0.2, branding: 0.3 },
    },
  },
  'redline-negotiate': {
    kind: 'redline',
    name: 'Liability cap',
    description: "A buyer's counsel pushes a vendor for a high liability cap.",
    opponent_model: 'scripted',
    scenarios: SCENARIOS.training,
  },
}
