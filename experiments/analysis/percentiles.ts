import { quantileSorted } from 'd3-array'

const MOST_BINS = 1024
const VALUES_PER_BIN = 16
/** Fewer values are sorted as soon as they are binned. */
const FEWEST_TO_BIN = 256

/**
 * Puts at each of these places the value that sorting would, and may leave anything at the others. It counts the
 * values in bins of equal width, and then sorts only those of the few bins that the places fall in.
 */
function sortAt(values: Float64Array, places: readonly number[]): void {
  let least = Infinity
  let most = -Infinity
  for (let i = 0; i < values.length; i++) {
    least = Math.min(least, values[i])
    most = Math.max(most, values[i])
  }
  const bins = Math.min(MOST_BINS, Math.floor(values.length / VALUES_PER_BIN))
  const scale = (bins - 1) / (most - least)
  if (values.length < FEWEST_TO_BIN || !(scale > 0 && scale < Infinity)) return void values.sort()
  const counts = new Uint32Array(bins)
  for (let i = 0; i < values.length; i++) counts[((values[i] - least) * scale) | 0]++

  const isWanted = new Uint8Array(bins)
  // For each place, how many values before it are in bins that are not wanted.
  const passedOver = new Map<number, number>()
  for (let bin = 0, start = 0, passed = 0; bin < bins; start += counts[bin++]) {
    for (const place of places) {
      if (place < start || place >= start + counts[bin]) continue
      isWanted[bin] = 1
      passedOver.set(place, passed)
    }
    if (!isWanted[bin]) passed += counts[bin]
  }
  let gathered = 0
  for (let i = 0; i < values.length; i++)
    if (isWanted[((values[i] - least) * scale) | 0]) values[gathered++] = values[i]
  const sorted = values.slice(0, gathered).sort()
  for (const [place, passed] of passedOver) values[place] = sorted[place - passed]
}

/** Interpolated as in NumPy and R. Spoils `values`. */
export function percentilesOf(values: Float64Array, shares: readonly number[]): number[] {
  const below = shares.map((share) => Math.floor((values.length - 1) * share))
  sortAt(values, [...below, ...below.map((place) => place + 1)])
  // d3 reads typed arrays too, though its types do not say so.
  return shares.map((share) => quantileSorted(values as unknown as number[], share)!)
}
