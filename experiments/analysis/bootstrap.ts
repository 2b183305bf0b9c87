import { MersenneTwister19937 } from 'random-js'
import { ALPHA, BOOTSTRAP } from './estimate'
import { percentilesOf } from './percentiles'

const SIZES_KEPT = 16

/** Made when first needed, and as far as needed. */
const stream = { engine: MersenneTwister19937.seed(0), values: new Uint32Array(0) }
const resamplesBySize = new Map<number, Uint16Array>()

function fixedUniforms(count: number): Uint32Array {
  const known = stream.values
  if (known.length >= count) return known
  const values = new Uint32Array(count)
  values.set(known)
  for (let i = known.length; i < count; i++) values[i] = stream.engine.next()
  return (stream.values = values)
}

/** One resample after another. They depend on the number of seeds alone, which keeps agents paired. */
function resamplesOf(seeds: number): Uint16Array {
  let draws = resamplesBySize.get(seeds)
  if (!draws) {
    draws = new Uint16Array(BOOTSTRAP.resamples * seeds)
    const uniforms = fixedUniforms(draws.length)
    for (let i = 0; i < draws.length; i++) draws[i] = (uniforms[i] / 2 ** 32) * seeds
    if (resamplesBySize.size >= SIZES_KEPT) resamplesBySize.clear()
    resamplesBySize.set(seeds, draws)
  }
  return draws
}

/** Most of a chart's time goes here. Four running sums let the processor overlap its additions. */
function resampledTotals(values: Float64Array): Float64Array {
  const seeds = values.length
  const draws = resamplesOf(seeds)
  const totals = new Float64Array(BOOTSTRAP.resamples)
  for (let resample = 0, i = 0; resample < totals.length; resample++) {
    const end = i + seeds
    let a = 0,
      b = 0,
      c = 0,
      d = 0
    for (; i + 4 <= end; i += 4) {
      a += values[draws[i]]
      b += values[draws[i + 1]]
      c += values[draws[i + 2]]
      d += values[draws[i + 3]]
    }
    for (; i < end; i++) a += values[draws[i]]
    totals[resample] = a + b + c + d
  }
  return totals
}

/** The percentile interval of a mean, from the sum and the number of each seed's values. */
export function bootstrapInterval(sums: Float64Array, counts: Float64Array): number[] {
  const sizes = counts.every((count) => count === counts[0]) ? null : resampledTotals(counts)
  const means = resampledTotals(sums)
  for (let i = 0; i < means.length; i++) means[i] /= sizes ? sizes[i] : counts[0] * counts.length
  return percentilesOf(means, [ALPHA / 2, 1 - ALPHA / 2])
}
