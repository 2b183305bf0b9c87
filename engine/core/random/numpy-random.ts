import type { NDArray } from 'numpy-ts'

/** The draws of NumPy's `default_rng`, as plain numbers. */
export interface NumpyRandom {
  random(count: number): Float64Array
  uniform(low: number, high: number): number
  /** From `low` up to, but not including, `high`. */
  integer(low: number, high: number): number
  normal(mean: number, deviation: number, count: number): Float64Array
  /** `choice(population, count, replace=False)`. */
  choose(population: number, count: number): number[]
  zipf(exponent: number): number
}

const LARGEST_ZIPF = 2 ** 63

/** NumPy's rejection sampler, which the library's generator lacks. */
function zipf(random: () => number, exponent: number): number {
  const m = exponent - 1
  const b = 2 ** m
  for (;;) {
    const [r, v] = [random(), random()]
    const x = Math.floor((r * LARGEST_ZIPF ** -m + (1 - r)) ** (-1 / m))
    const t = (1 + 1 / x) ** m
    if (x >= 1 && x <= LARGEST_ZIPF && (v * x * (t - 1)) / (b - 1) <= t / b) return x
  }
}

/** The library's arrays live in WebAssembly memory, which the garbage collector frees too late. */
function copyOut(drawn: unknown): Float64Array {
  const array = drawn as NDArray<'float64'>
  const values = (array.data as Float64Array).slice()
  array.dispose()
  return values
}

let loading: Promise<typeof import('./numpy-generator')> | undefined

/** Loaded on first use, since most commands generate nothing. */
export async function loadNumpyRandom(): Promise<(seed: number) => NumpyRandom> {
  const { defaultRng } = await (loading ??= import('./numpy-generator'))
  return (seed) => {
    const generator = defaultRng(seed)
    const random = (): number => generator.random() as number
    return {
      random: (count) => copyOut(generator.random(count)),
      uniform: (low, high) => generator.uniform(low, high) as number,
      integer: (low, high) => generator.integers(low, high) as number,
      normal: (mean, deviation, count) => copyOut(generator.normal(mean, deviation, count)),
      // One pick is the same draw as an integer, which spares the library an array.
      choose: (population, count) =>
        count === 1
          ? [generator.integers(0, population) as number]
          : [...copyOut(generator.choice(population, count, false))],
      zipf: (exponent) => zipf(random, exponent),
    }
  }
}

export function roundHalfToEven(value: number): number {
  const nearest = Math.round(value)
  // Adding zero turns -0 into 0.
  return (nearest - value === 0.5 && nearest % 2 !== 0 ? nearest - 1 : nearest) + 0
}
