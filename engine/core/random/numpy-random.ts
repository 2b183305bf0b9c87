type Stream = typeof import('./numpy-generator')

/** The draws of NumPy's `default_rng`, as plain numbers. */
export interface NumpyRandom {
  random(count: number): number[]
  uniform(low: number, high: number): number
  /** From `low` up to, but not including, `high`. */
  integer(low: number, high: number): number
  normal(mean: number, deviation: number, count: number): Float64Array
  /** `choice(population, count, replace=False)`, from up to 10,000. Beyond that NumPy changes its method. */
  choose(population: number, count: number): number[]
  zipf(exponent: number): number
}

const LARGEST_ZIPF = 2 ** 63

/** The constants of the latest exponent, since powers are slow. */
let zipfTerms = { exponent: NaN, b: NaN, least: NaN }

/** NumPy's rejection sampler, which the library's generator lacks. */
function zipf(random: () => number, exponent: number): number {
  const m = exponent - 1
  if (zipfTerms.exponent !== exponent) zipfTerms = { exponent, b: 2 ** m, least: LARGEST_ZIPF ** -m }
  const { b, least } = zipfTerms
  for (;;) {
    const r = random()
    const v = random()
    const x = Math.floor((r * least + (1 - r)) ** (-1 / m))
    const t = (1 + 1 / x) ** m
    if (x >= 1 && x <= LARGEST_ZIPF && (v * x * (t - 1)) / (b - 1) <= t / b) return x
  }
}

let latest: SeededStream | undefined

class SeededStream implements NumpyRandom {
  constructor(private readonly shared: Stream) {}

  private get stream(): Stream {
    if (latest !== this) throw new Error('A later stream has taken the place of this one.')
    return this.shared
  }

  random(count: number): number[] {
    const { uniform } = this.stream
    const draws: number[] = []
    while (draws.length < count) draws.push(uniform())
    return draws
  }

  uniform(low: number, high: number): number {
    return this.stream.uniform() * (high - low) + low
  }

  integer(low: number, high: number): number {
    return Number(this.stream.bounded(low, high - low - 1)) | 0
  }

  normal(mean: number, deviation: number, count: number): Float64Array {
    const draws = this.stream.normals(count)
    for (let i = 0; i < count; i++) draws[i] = draws[i] * deviation + mean
    return draws
  }

  /** Floyd's sampling, and then a shuffle. */
  choose(population: number, count: number): number[] {
    const chosen: number[] = []
    for (let highest = population - count; highest < population; highest++) {
      const pick = this.integer(0, highest + 1)
      chosen.push(chosen.includes(pick) ? highest : pick)
    }
    for (let i = count - 1; i > 0; i--) {
      const j = this.integer(0, i + 1)
      const moved = chosen[i]
      chosen[i] = chosen[j]
      chosen[j] = moved
    }
    return chosen
  }

  zipf(exponent: number): number {
    return zipf(this.stream.uniform, exponent)
  }
}

let loading: Promise<Stream> | undefined

/** Loaded on first use, since most commands generate nothing. The library has one state, so each stream ends the last. */
export async function loadNumpyRandom(): Promise<(seed: number) => NumpyRandom> {
  const stream = await (loading ??= import('./numpy-generator'))
  return (seed) => {
    stream.start(seed)
    return (latest = new SeededStream(stream))
  }
}

export function roundHalfToEven(value: number): number {
  const nearest = Math.round(value)
  // Adding zero turns -0 into 0.
  return (nearest - value === 0.5 && nearest % 2 !== 0 ? nearest - 1 : nearest) + 0
}
