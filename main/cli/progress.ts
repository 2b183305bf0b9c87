import { formatCount, formatDuration } from '../../engine/input/words'
import type { News } from '../../experiments/run/local-pool'
import type { Progress } from '../../experiments/run/runner'

// A log's reader that has gone, such as `head`, is no reason to stop the work.
process.stderr.on('error', () => {})

/** One line that rewrites itself on a terminal, and an occasional line in a log. */
export class ProgressLine {
  private shownAt = performance.now()
  private waitingUntil = 0
  private obstacle: string | undefined
  private readonly everyMs = process.stderr.isTTY ? 100 : 2000

  show({ played, missing, secondsLeft }: Progress): void {
    this.say(() => {
      const left = secondsLeft === null ? '' : `, about ${formatDuration(secondsLeft)} left`
      return `${formatCount(played)} of ${formatCount(missing)} episodes (${Math.floor((100 * played) / missing)}%)${left}`
    })
  }

  /** `word` is called only when it is time for a new line. */
  say(word: () => string): void {
    if (performance.now() - this.shownAt < this.everyMs) return
    this.shownAt = performance.now()
    const line = word()
    this.clear()
    process.stderr.write(process.stderr.isTTY ? line : `${line}\n`)
  }

  /** Calls that wait together are reported once. */
  tell(news: News): void {
    if ('wait' in news && news.wait.indefinite) return this.stall(news.wait.reason)
    if ('notice' in news) this.obstacle = undefined
    if ('wait' in news && news.wait.until < this.waitingUntil + 1000) return
    this.clear()
    if ('notice' in news) return console.error(`Note: ${news.notice}`)
    this.waitingUntil = news.wait.until
    console.error(`${news.wait.reason}. Waiting ${formatDuration((news.wait.until - Date.now()) / 1000)}.`)
  }

  private stall(reason: string): void {
    if (reason === this.obstacle) return
    this.obstacle = reason
    this.clear()
    console.error(`${reason}. Waiting.`)
  }

  clear(): void {
    if (!process.stderr.isTTY) return
    process.stderr.cursorTo(0)
    process.stderr.clearLine(1)
  }
}
