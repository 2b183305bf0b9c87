// How far a judge agrees with a person's labels.
import { rollup } from 'd3-array'
import { sum } from '../../input/numbers'
import { formatNumber, plural } from '../../input/words'
import type { Definition } from './definition'

export interface Agreement {
  n: number
  /** Of the labels that are the judge's answer exactly. */
  share: number
  /** Cohen's. Null where both gave one and the same answer throughout, as chance then explains it all. */
  kappa: number | null
  /** A disagreement counts by the square of its size. */
  weighted: boolean
}

/** Null without pairs. */
export function agreementOf(
  pairs: readonly (readonly [number, number])[],
  weighted: boolean,
): Agreement | null {
  const n = pairs.length
  if (n === 0) return null
  const cost = (a: number, b: number): number => (weighted ? (a - b) ** 2 : +(a !== b))
  const [first, second] = [0, 1].map((rater) => [
    ...rollup(
      pairs,
      ({ length }) => length / n,
      (pair) => pair[rater],
    ),
  ])
  const observed = sum(pairs.map(([a, b]) => cost(a, b))) / n
  const byChance = sum(first.flatMap(([a, p]) => second.map(([b, q]) => p * q * cost(a, b))))
  const share = pairs.filter(([a, b]) => a === b).length / n
  return { n, share, kappa: byChance > 0 ? 1 - observed / byChance : null, weighted }
}

export function describeAgreement({ kind }: Definition, agreement: Agreement | null): string {
  if (!agreement) return 'The judge has not been checked against hand labels.'
  const { n, share, kappa, weighted } = agreement
  const name = weighted ? 'quadratic-weighted kappa' : "Cohen's kappa"
  const figure = kappa === null ? 'is undefined, as all answers are alike' : formatNumber(kappa)
  const scope =
    kind === 'limit-claims'
      ? ' They say only whether a speaker made a claim, and check no amount or verdict.'
      : ''
  return `The judge agrees with ${formatNumber(100 * share, 0)}% of ${plural(n, 'hand label')} (${name} ${figure}).${scope}`
}
