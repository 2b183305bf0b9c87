import { Host } from '../../experiments/run/host'
import { ProgressLine } from './progress'

/** For single episodes, played in this process and not stored. Ctrl+C ends their programs too. */
export async function withHost<Result>(use: (host: Host) => Promise<Result>): Promise<Result> {
  const line = new ProgressLine()
  const host = new Host({
    capacity: 1,
    workers: 1,
    beforeAsking: ({ moves }) => line.say(() => `Playing turn ${moves.length + 1}`),
    onWait: (wait) => line.tell({ wait }),
    onNotice: (notice) => line.tell({ notice }),
  })
  const close = (): void => host.close()
  process.once('SIGINT', close).once('SIGTERM', close)
  try {
    return await use(host)
  } finally {
    process.off('SIGINT', close).off('SIGTERM', close)
    line.clear()
    close()
  }
}
