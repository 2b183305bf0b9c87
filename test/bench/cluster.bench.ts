import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { median } from 'd3-array'
import { CLI, launch } from '../support/processes'
import { hasRedis, startRedis } from '../support/redis'
import type { Measure } from './measure'
import { inScratchFolder, measureParley } from './process'

const LEAST_THROUGHPUT = 0.85
const PAIRS = 3

const runStudy = async (store: string, ...flags: string[]) =>
  (await measureParley(['run', 'paper', '--db', store, ...flags])).seconds

/** The run, the worker and Redis share the machine that the local pool had to itself. */
async function throughQueue(folder: string) {
  const redis = await startRedis(folder)
  const worker = launch(CLI, ['worker', '--queue', redis.url, '--workers', '2'])
  try {
    while (!worker.output.stderr.includes('Ready')) {
      if (worker.child.exitCode !== null) throw new Error(worker.output.stderr)
      await sleep(50)
    }
    return await runStudy(join(folder, 'queue.db'), '--queue', redis.url)
  } finally {
    worker.child.kill()
    await worker.ended
    await redis.stop()
  }
}

/** Each pair runs back to back, so that both meet the machine in the same state. */
const runPair = () =>
  inScratchFolder(async (folder) => ({
    local: await runStudy(join(folder, 'local.db'), '--workers', '2'),
    queued: await throughQueue(folder),
  }))

export default async (): Promise<Measure[]> => {
  if (!hasRedis) {
    console.error('The cluster benchmark is skipped, since redis-server is not installed.')
    return []
  }
  const pairs = []
  for (let run = 0; run < PAIRS; run++) pairs.push(await runPair())
  const work = 'run paper through a queue, 2 workers'
  return [
    { work, value: median(pairs, ({ queued }) => queued)!, unit: 's' },
    {
      work: `${work}: throughput against the local pool's`,
      value: median(pairs, ({ local, queued }) => local / queued)!,
      unit: '×',
      target: LEAST_THROUGHPUT,
    },
  ]
}
