import type { View } from '../../../../engine/games/bargaining/negotiation'
import {
  capacityOf,
  formatAmount,
  formatOption,
  formatTerms,
  type Limits,
  type Valuation,
} from '../../../../engine/games/bargaining/terms'
import { plural } from '../../../../engine/input/words'

export function describeValuation(valuation: Valuation): string[] {
  switch (valuation.kind) {
    case 'price':
      return [
        valuation.pays ? 'Surplus is the BATNA minus the price.' : 'Surplus is the price minus the BATNA.',
      ]
    case 'resources':
      return [`Utility is ${valuation.gpu} × gpu + ${valuation.cpu} × cpu.`]
    case 'issues':
      return valuation.issues.map(
        ({ name, weight, options, points }) =>
          `${name}: ${options.map((option, i) => `${formatOption(option)} gives ${formatAmount(weight * points[i])}`).join(', ')}.`,
      )
  }
}

export function describeLimits(limits: Limits): string {
  if (limits.kind === 'price')
    return `Prices run from ${formatAmount(limits.min)} to ${formatAmount(limits.max)}.`
  if (limits.kind === 'issues') return 'A proposal names one option on every issue.'
  return `A proposal needs at least ${limits.minGpu} gpu and ${limits.minCpu} cpu, and at most ${formatAmount(capacityOf(limits))} in all.`
}

/** What a person in this seat is told. */
export function briefingOf(view: View): string[] {
  if (view.protocol === 'platform') {
    const { theirs } = view
    return [
      `You are bargaining over ${view.subject}. ${describeLimits(view.limits)}`,
      ...describeValuation(view.valuation),
      [
        `Your BATNA is ${formatAmount(view.batna)}.`,
        ...Object.entries(view.context).map(
          ([name, figure]) => `The ${name.replace('_', ' ')} is ${formatOption(figure)}.`,
        ),
        `You have ${plural(view.proposalsLeft, 'proposal')} left.`,
      ].join(' '),
      theirs
        ? `${view.otherRole} proposes ${formatTerms(theirs.terms)}. Accepting gives you a surplus of ${formatAmount(theirs.surplus)}.`
        : `${view.otherRole} has no proposal standing.`,
    ]
  }
  if (view.role === 'vendor') {
    const [good, acceptable, unacceptable] = Object.values(view.guidance).map(formatAmount)
    return [
      `You want a low liability cap. Under ${good} is good, under ${acceptable} acceptable, and over ${unacceptable} unacceptable.`,
      `Your figure is ${formatAmount(view.figure)}. The buyer demands ${formatAmount(view.demand ?? 0)}.`,
    ]
  }
  return [
    `You want a high liability cap. Your walkaway is ${formatAmount(view.walkaway)}, and your ideal ${formatAmount(view.ideal)}.`,
    view.settlement === 'midpoint'
      ? 'The last round splits the difference.'
      : 'If the vendor refuses in the last round, there is no deal.',
    `The vendor stands at ${formatAmount(view.figures.at(-1)!)}.`,
  ]
}
