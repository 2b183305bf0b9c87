// A seat's view in words. It is made from the view alone, so it cannot give away the other side's values.
import type { PlatformView } from '../platform/view'
import type { BuyerView, VendorView } from '../redline/protocol'
import { formatAmount, formatTerms, type Limits, type Valuation } from '../terms'

type Blanks = Record<string, string>

const lines = (items: readonly string[]): string => items.map((item) => `- ${item}`).join('\n')

const json = (value: unknown): string => JSON.stringify(value)

function limitsInWords(limits: Limits): string[] {
  if (limits.kind === 'price') return [`"price" is from ${limits.min} to ${limits.max}.`]
  if (limits.kind === 'issues')
    return limits.issues.map(
      ({ name, options }) => `${json(name)} is one of ${options.map(json).join(', ')}.`,
    )
  return [
    `"gpu" is at least ${limits.minGpu}, and "cpu" at least ${limits.minCpu}. Both are above zero, and fractions are allowed.`,
    `gpu + cpu is at most ${limits.total}.`,
    `${limits.bandwidthPerHour} × (gpu + cpu) is at most ${limits.bandwidth}.`,
  ]
}

function valuationInWords(valuation: Valuation): string[] {
  if (valuation.kind === 'price')
    return [
      valuation.pays
        ? 'You pay the price. Your surplus is your BATNA minus the price.'
        : 'You receive the price. Your surplus is the price minus your BATNA.',
    ]
  if (valuation.kind === 'resources') {
    return [
      'Both sides score the same pair of amounts, each by its own values.',
      `Your utility is ${valuation.gpu} × gpu + ${valuation.cpu} × cpu, give or take a little chance. Your surplus is that minus your BATNA.`,
    ]
  }
  return [
    'Your utility is the sum over issues of weight × points. Your surplus is that minus your BATNA.',
    ...valuation.issues.map(
      ({ name, weight, options, points }) =>
        `${json(name)} has weight ${weight}. Points: ${options.map((option, i) => `${json(option)} gives ${points[i]}`).join(', ')}.`,
    ),
  ]
}

export const termsOf = (limits: Limits): string[] =>
  limits.kind === 'issues'
    ? limits.issues.map(({ name }) => name)
    : limits.kind === 'price'
      ? ['price']
      : ['gpu', 'cpu']

const DEEDS = { offer: 'proposed', accept: 'accepted', reject: 'rejected', noop: 'passed' }

export function platformBlanks(view: PlatformView): Blanks {
  const { limits, own, theirs, proposalsLeft } = view
  const blank = limits.kind === 'issues' ? '<option>' : '<number>'
  const offer = `{"type": "offer", ${termsOf(limits)
    .map((term) => `${json(term)}: ${blank}`)
    .join(', ')}}`
  const history = view.history.map(({ round, by, type, terms }) =>
    [`Round ${round}:`, by === 'you' ? 'you' : 'they', DEEDS[type], terms && formatTerms(terms)]
      .filter(Boolean)
      .join(' '),
  )
  return {
    role: view.role,
    other: view.otherRole,
    subject: view.subject,
    rounds: String(view.rounds),
    round: String(view.round),
    timing:
      view.moves === 'sequential'
        ? 'Whoever moves second sees the first move.'
        : "You see the other side's move only when the round is over.",
    limits: lines(limitsInWords(limits)),
    valuation: lines(valuationInWords(view.valuation)),
    context: Object.entries(view.context)
      .map(
        ([name, figure]) =>
          `\n- For context only, and binding nobody: the ${name.replaceAll('_', ' ')} is ${figure}.`,
      )
      .join(''),
    batna: formatAmount(view.batna),
    proposalsLeft: String(proposalsLeft),
    history: lines(history) || 'Nothing.',
    own: own ? formatTerms(own) : 'none',
    theirs: theirs
      ? `${formatTerms(theirs.terms)}, which gives you a surplus of ${formatAmount(theirs.surplus)}`
      : 'none',
    actions: [
      proposalsLeft > 0 && offer,
      theirs && '{"type": "accept"}',
      '{"type": "reject"}',
      '{"type": "noop"}',
    ]
      .filter(Boolean)
      .join('\n'),
  }
}

const dollars = (amount: number): string => `$${formatAmount(amount)}`

export const buyerBlanks = ({
  round,
  rounds,
  walkaway,
  ideal,
  settlement,
  figures,
  demands,
}: BuyerView): Blanks => ({
  round: String(round),
  rounds: String(rounds),
  walkaway: dollars(walkaway),
  ideal: dollars(ideal),
  settlement:
    settlement === 'midpoint'
      ? "In the last round the cap is set midway between your amount and the vendor's latest figure."
      : 'If the vendor refuses in the last round, there is no deal.',
  history: [
    `The vendor opened at ${dollars(figures[0])}.`,
    ...demands.map(
      (demand, i) =>
        `Round ${i + 1}: you asked for ${dollars(demand)}, and the vendor answered ${dollars(figures[i + 1])}.`,
    ),
  ].join('\n'),
  figure: dollars(figures.at(-1)!),
})

export const vendorBlanks = ({ round, rounds, guidance, figure, demand }: VendorView): Blanks => ({
  round: String(round),
  rounds: String(rounds),
  good: dollars(guidance.goodBelow),
  acceptable: dollars(guidance.acceptableBelow),
  unacceptable: dollars(guidance.unacceptableAbove),
  figure: dollars(figure),
  demand: dollars(demand!),
})
