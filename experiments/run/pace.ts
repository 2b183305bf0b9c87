/** A sample is fair once it has all of these, and either a share of the work or a long time. */
const FAIR = { seconds: 2, results: 4 }
const FAIR_SHARE = 0.03
const LONG_SECONDS = 10

/** Turns the backlog's rough figures into time left. The clock starts at the first result, after any start-up. */
export class Pace {
  private sample: { since: number; work: number; results: number } | undefined
  private workLeft: number

  constructor(private readonly work: number) {
    this.workLeft = work
  }

  /** The time until the next result is no measure of the work. */
  restart(): void {
    this.sample = undefined
  }

  /**
   * Takes one result, and gives the seconds left, or null for now. Batches that began together end together,
   * so the sample must also outlast the `atOnce` that are played side by side.
   */
  add(work: number, atOnce: number, now = performance.now() / 1000): number | null {
    this.workLeft = Math.max(0, this.workLeft - work)
    const { sample } = this
    if (!sample) {
      this.sample = { since: now, work: 0, results: 0 }
      return null
    }
    sample.work += work
    sample.results++
    const seconds = now - sample.since
    const isFair =
      seconds >= FAIR.seconds &&
      sample.results >= Math.max(FAIR.results, atOnce) &&
      (sample.work >= FAIR_SHARE * this.work || seconds >= LONG_SECONDS)
    return isFair ? (this.workLeft * seconds) / sample.work : null
  }
}
