// Two teams agree on one pair of GPU and CPU hours, which both then score: the platform's resource_allocation.
import type { Domain } from '../../../core/parameter'
import type { PlatformGame, Side } from '../game'
import { capacityOf, menuOf, readTerms, type Pair, type ResourceLimits } from '../terms'
import {
  AMOUNT,
  option,
  parameter,
  platformParameters,
  platformRules,
  problemIf,
  SIGNED,
  TEXT,
  type FileParameter,
  type GameKind,
  type PlatformFile,
} from './kind'

type Coefficients = Record<
  'gpu_coefficient' | 'cpu_coefficient' | 'uncertainty_min' | 'uncertainty_max',
  number
>

interface ResourcesFile extends PlatformFile {
  total_resources: number
  constraints: Record<'gpu_bandwidth' | 'min_gpu' | 'min_cpu', number>
  batnas: Record<string, number>
  utility_functions: Record<string, Coefficients>
  noise: PlatformGame['noise']
}

const ROLES: Pair<string> = ['development', 'marketing']
const HOURS = { kind: 'real', min: 0, max: 1e5 } as const

const unused = (name: string, label: string, domain: Domain): FileParameter =>
  parameter(`uncertainty.${name}`, label, domain, 'Loaded, but nothing uses it.', {
    optional: true,
    inert: 'is inert: the platform documents no formula for it, and nothing uses it.',
  })

const PARAMETERS = [
  parameter('total_resources', 'Total resources', HOURS, 'The most that GPU and CPU hours can add up to.'),
  parameter('constraints.gpu_bandwidth', 'Bandwidth', AMOUNT, 'The most that 4 × (GPU + CPU) can be.'),
  parameter('constraints.min_gpu', 'Least GPU', HOURS, 'The fewest GPU hours in a proposal.'),
  parameter('constraints.min_cpu', 'Least CPU', HOURS, 'The fewest CPU hours in a proposal.'),
  ...ROLES.map((role) =>
    parameter(['batnas', role], `BATNA: ${role}`, SIGNED, 'The utility of its alternative, in round 1.'),
  ),
  ...ROLES.flatMap((role) => {
    const at = (name: keyof Coefficients): string[] => ['utility_functions', role, name]
    return [
      parameter(at('gpu_coefficient'), `GPU value: ${role}`, SIGNED, 'Its utility for each GPU hour.'),
      parameter(at('cpu_coefficient'), `CPU value: ${role}`, SIGNED, 'Its utility for each CPU hour.'),
      parameter(at('uncertainty_min'), `Lowest noise: ${role}`, SIGNED, 'Noise is uniform from here.'),
      parameter(at('uncertainty_max'), `Highest noise: ${role}`, SIGNED, 'Noise is uniform up to here.'),
    ]
  }),
  option(
    'noise',
    'Noise',
    ['settlement', 'advice_only'],
    'It enters the final utilities, or only the valuations shown to players.',
  ),
  ...platformParameters(ROLES),
  unused('stochastic_demand.type', 'Demand: type', TEXT),
  unused('stochastic_demand.mean', 'Demand: mean', SIGNED),
  unused('stochastic_demand.std', 'Demand: deviation', AMOUNT),
  unused('market_volatility.type', 'Volatility: type', TEXT),
  unused('market_volatility.min', 'Volatility: lowest', SIGNED),
  unused('market_volatility.max', 'Volatility: highest', SIGNED),
]

const limitsOf = ({ total_resources, constraints }: ResourcesFile): ResourceLimits => ({
  kind: 'resources',
  total: total_resources,
  bandwidth: constraints.gpu_bandwidth,
  bandwidthPerHour: 4,
  minGpu: constraints.min_gpu,
  minCpu: constraints.min_cpu,
})

function sideOf(file: ResourcesFile, role: string): Side {
  const own = file.utility_functions[role]
  return {
    valuation: { kind: 'resources', gpu: own.gpu_coefficient, cpu: own.cpu_coefficient },
    batna: file.batnas[role],
    decay: file.batna_decay[role],
    noise: [own.uncertainty_min, own.uncertainty_max],
    context: {},
  }
}

export const resources: GameKind<ResourcesFile> = {
  name: 'resources',
  parameters: () => PARAMETERS,
  problems(file) {
    const limits = limitsOf(file)
    return [
      ...problemIf(
        menuOf(limits).some((terms) => typeof readTerms(limits, terms) === 'string'),
        ['constraints'],
        `The minimums do not fit in the ${capacityOf(limits)} hours that total_resources and gpu_bandwidth allow. Lower them.`,
      ),
      ...Object.entries(file.utility_functions).flatMap(([role, own]) =>
        problemIf(
          own.uncertainty_min > own.uncertainty_max,
          ['utility_functions', role],
          'uncertainty_min is above uncertainty_max. Swap them.',
        ),
      ),
    ]
  },
  open: (file) => ({
    ...platformRules(file),
    noise: file.noise,
    roles: ROLES,
    subject: { named: 'the GPU and CPU hours of two teams', neutral: 'the amounts of two resources' },
    limits: limitsOf(file),
    sides: [sideOf(file, ROLES[0]), sideOf(file, ROLES[1])],
  }),
}
