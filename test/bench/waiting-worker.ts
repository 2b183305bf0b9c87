// `waiting-worker.js ADDRESS FOLDER`: a real worker of one core, whose agents wait and do not compute. It plays a batch
// only the first time that any worker sees it, and keeps the result in the folder. After that it waits for each
// episode as many milliseconds as the folder's file `wait` says, and sends what was kept.
import { createHash } from 'node:crypto'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { deserialize, serialize } from 'node:v8'
import pLimit from 'p-limit'
import { playBatch, type Batch, type BatchResult } from '../../experiments/run/batch'
import { parseAddress } from '../../experiments/run/cluster/address'
import { QueueWorker } from '../../experiments/run/cluster/worker'

const [address, folder] = process.argv.slice(2)
const onTheCore = pLimit(1)

async function answer(batch: Batch): Promise<BatchResult> {
  const file = join(folder, createHash('sha1').update(JSON.stringify(batch)).digest('hex'))
  if (existsSync(file)) {
    const episodes = batch.games.flatMap((game) => game.episodes).length
    await sleep(episodes * Number(readFileSync(join(folder, 'wait'), 'utf8')))
  } else writeFileSync(file, serialize(await playBatch(batch)))
  return deserialize(readFileSync(file))
}

await new QueueWorker(parseAddress(address), {
  threads: 1,
  startPool: () => ({ capacity: 1, run: (batch) => onTheCore(answer, batch), close() {} }),
  idleSeconds: Infinity,
  signal: new AbortController().signal,
  say: console.error,
}).serve()
