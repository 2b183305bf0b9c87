/** One row of the benchmark. A ratio (×) or a rate should reach its target, and a time or a size should stay within it. */
export interface Measure {
  work: string
  value: number
  unit: 's' | 'MB' | '×' | 'steps/s'
  target?: number
  /** The least and the most, where `value` is the median of several runs. */
  range?: [number, number]
}

/** The wall-clock time that `work` takes. */
export async function secondsOf(work: () => unknown): Promise<number> {
  const start = performance.now()
  await work()
  return (performance.now() - start) / 1000
}

export async function medianSeconds(runs: number, work: (run: number) => unknown): Promise<number> {
  const times: number[] = []
  for (let run = 0; run < runs; run++) times.push(await secondsOf(() => work(run)))
  return times.sort((a, b) => a - b)[Math.floor(runs / 2)]
}
