// Where a run's own process becomes the limit of a cluster. Eight workers, each in a network namespace of its own,
// answer ever faster without computing, so that a small machine can stand for a large cluster.
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { messageOf } from '../../engine/input/errors'
import { range } from '../../engine/input/numbers'
import { CLI } from '../support/processes'
import { hasRedis } from '../support/redis'
import { secondsOf, type Measure } from './measure'
import { HUB_ADDRESS, openNetwork, type Network, type Started } from './namespaces'
import { inScratchFolder } from './process'

const WORKERS = 8
const SEEDS = 100
/** `paper` plays three lenses on 192 kinds of game. */
const EPISODES = 3 * 192 * SEEDS
const WAITS_MS = [4, 2, 1, 0.25]
const PASSWORD = { PARLEY_QUEUE_PASSWORD: 'bench' }
const ADDRESS = `redis://${HUB_ADDRESS}:6379`

/** The processor time of a process, or of the children that it has waited for. Linux counts it in hundredths. */
function processorSeconds(pid: number, of: 'itself' | 'children'): number {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1)!.split(' ').map(Number)
  const [user, system] = fields.slice(of === 'itself' ? 11 : 13)
  return (user + system) / 100
}

async function untilReady({ output, ended }: Started): Promise<void> {
  while (!output().includes('Ready'))
    if (await Promise.race([ended.then(() => true), sleep(50, false)])) throw new Error(output())
}

async function measure(network: Network, folder: string): Promise<Measure[]> {
  const options = [
    '--bind',
    HUB_ADDRESS,
    '--dir',
    folder,
    '--save',
    '',
    '--requirepass',
    PASSWORD.PARLEY_QUEUE_PASSWORD,
  ]
  const redis = network.start(0, ['redis-server', ...options])
  await untilReady(redis)
  const worker = [process.execPath, 'out/bench/waiting-worker.js', ADDRESS, folder]
  await Promise.all(range(WORKERS).map((spoke) => untilReady(network.start(spoke + 1, worker, PASSWORD))))

  const used = () => [processorSeconds(process.pid, 'children'), processorSeconds(redis.pid, 'itself')]
  const runStudy = (waitMs: number) =>
    inScratchFolder(async (store) => {
      writeFileSync(join(folder, 'wait'), String(waitMs))
      const args = [
        'run',
        'paper',
        '--seeds',
        `${SEEDS}`,
        '--queue',
        ADDRESS,
        '--db',
        join(store, 'study.db'),
      ]
      const before = used()
      const seconds = await secondsOf(async () => {
        const run = network.start(0, [process.execPath, CLI, ...args], PASSWORD)
        if ((await run.ended) !== 0) throw new Error(run.output())
      })
      const [ofRun, ofRedis] = used().map((after, i) => after - before[i])
      return { seconds, ofRun, ofRedis }
    })

  // This one is really played, and leaves the results that the others are given.
  await runStudy(0)
  const measures: Measure[] = []
  for (const waitMs of WAITS_MS) {
    const { seconds, ofRun, ofRedis } = await runStudy(waitMs)
    const work = `${EPISODES.toLocaleString('en-US')} episodes of ${waitMs} ms, ${WORKERS} workers`
    measures.push(
      { work, value: seconds, unit: 's' },
      {
        work: `${work}: share of the time that they were busy`,
        value: (EPISODES * waitMs) / 1000 / WORKERS / seconds,
        unit: '×',
      },
      { work: `${work}: the run's processor time`, value: ofRun, unit: 's' },
      { work: `${work}: Redis's processor time`, value: ofRedis, unit: 's' },
    )
  }
  return measures
}

export default async (): Promise<Measure[]> => {
  let network: Network
  try {
    if (!hasRedis) throw new Error('redis-server is not installed.')
    network = openNetwork(WORKERS)
  } catch (error) {
    console.error(
      `The cluster's limit is skipped. It needs redis-server, and root on Linux for \`ip netns\`. ${messageOf(error)}`,
    )
    return []
  }
  return inScratchFolder((folder) => measure(network, folder).finally(() => network.close()))
}
