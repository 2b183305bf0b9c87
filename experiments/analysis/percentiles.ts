import { quantileSorted } from 'd3-array'

/** Interpolated as in NumPy and R. Sorts `values` in place. */
export function percentilesOf(values: Float64Array, shares: readonly number[]): number[] {
  // d3 reads typed arrays too, though its types do not say so.
  const sorted = values.sort() as unknown as number[]
  return shares.map((share) => quantileSorted(sorted, share)!)
}
