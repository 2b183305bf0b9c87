// How each kind of terms is chosen, one action at a time, and how it is shown as numbers.
import { range } from '../../../input/numbers'
import type { PlatformView } from '../platform/view'
import {
  capacityOf,
  tickOf,
  type IssueLimits,
  type Limits,
  type PriceLimits,
  type ResourceLimits,
  type Terms,
  type Valuation,
} from '../terms'
import { Amount, placesFor, STEP_NAMES } from './amount'

/** Terms that are being chosen. */
export interface Draft {
  /** As they stand. An issue that is not yet chosen is missing. */
  terms(): Terms
  allows(choice: number): boolean
  take(choice: number): void
}

export interface TermsEncoding {
  choices: string[]
  /** How many choices make a proposal. */
  length: number
  /** Of the numbers that stand for some terms, and for a valuation. */
  shape: number[]
  writeTerms(into: Float32Array, start: number, terms: Terms): void
  /** What each of those numbers adds to the seat's surplus, as a share of the most that any does. */
  writeValuation(into: Float32Array, start: number, valuation: Valuation): void
  draft(view: PlatformView): Draft
}

function writeShares(into: Float32Array, start: number, values: number[]): void {
  const largest = Math.max(...values.map(Math.abs)) || 1
  values.forEach((value, place) => (into[start + place] = value / largest))
}

function priceEncoding({ min, max }: PriceLimits): TermsEncoding {
  const tick = tickOf(max - min)
  const places = placesFor(max - min, tick)
  return {
    choices: STEP_NAMES,
    length: places,
    shape: [1],
    writeTerms: (into, start, { price }) => (into[start] = (+price - min) / (max - min)),
    writeValuation: (into, start, valuation) =>
      (into[start] = 'pays' in valuation && valuation.pays ? -1 : 1),
    draft({ batna }) {
      const price = new Amount({ min, max, tick, places, anchor: batna })
      return {
        terms: () => ({ price: price.value }),
        allows: (step) => price.allows(step),
        take: (step) => price.take(step),
      }
    },
  }
}

function resourcesEncoding(limits: ResourceLimits): TermsEncoding {
  const capacity = capacityOf(limits)
  const tick = tickOf(capacity)
  const places = placesFor(capacity, tick)
  // Both amounts must be above 0.
  const [minGpu, minCpu] = [limits.minGpu || tick, limits.minCpu || tick]
  return {
    choices: STEP_NAMES,
    length: 2 * places,
    shape: [2],
    writeTerms: (into, start, { gpu, cpu }) => into.set([+gpu / capacity, +cpu / capacity], start),
    writeValuation: (into, start, valuation) =>
      writeShares(into, start, valuation.kind === 'resources' ? [valuation.gpu, valuation.cpu] : []),
    draft() {
      const gpu = new Amount({ min: minGpu, max: capacity - minCpu, tick, places, anchor: capacity / 2 })
      const rest = (): Amount => {
        const max = +(capacity - gpu.value).toFixed(10)
        return new Amount({ min: Math.min(minCpu, max), max, tick, places, anchor: max })
      }
      let cpu = rest()
      return {
        terms: () => ({ gpu: gpu.value, cpu: cpu.value }),
        allows: (step) => (gpu.left > 0 ? gpu : cpu).allows(step),
        take(step) {
          if (gpu.left === 0) return cpu.take(step)
          gpu.take(step)
          cpu = rest()
        },
      }
    },
  }
}

function issuesEncoding({ issues }: IssueLimits): TermsEncoding {
  const columns = Math.max(...issues.map(({ options }) => options.length))
  return {
    choices: range(columns).map((option) => `option ${option + 1}`),
    length: issues.length,
    shape: [issues.length, columns],
    writeTerms: (into, start, terms) =>
      issues.forEach(({ name, options }, issue) => {
        if (name in terms) into[start + issue * columns + options.indexOf(terms[name])] = 1
      }),
    writeValuation(into, start, valuation) {
      const own = valuation.kind === 'issues' ? valuation.issues : []
      const scores = own.flatMap(({ weight, points }) =>
        range(columns).map((at) => weight * (points[at] ?? 0)),
      )
      writeShares(into, start, scores)
    },
    draft() {
      const terms: Terms = {}
      let issue = 0
      return {
        terms: () => terms,
        allows: (option) => option < issues[issue].options.length,
        take(option) {
          const { name, options } = issues[issue++]
          terms[name] = options[option]
        },
      }
    },
  }
}

export const termsEncoding = (limits: Limits): TermsEncoding =>
  limits.kind === 'price'
    ? priceEncoding(limits)
    : limits.kind === 'resources'
      ? resourcesEncoding(limits)
      : issuesEncoding(limits)
