// Ends the process soon after its parent has gone.
import { workerData } from 'node:worker_threads'

const LOOK_EVERY_MS = 500
/** Time for a sweep to store what it has played. */
const GRACE_MS = 2000

const parent = workerData as number

/** An orphan gets a new parent, but on Windows it keeps the id of the one that has gone. */
function isOrphan(): boolean {
  if (process.platform !== 'win32') return process.ppid !== parent
  try {
    return !process.kill(parent, 0)
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH'
  }
}

setInterval(
  () => isOrphan() && setTimeout(() => process.kill(process.pid, 'SIGKILL'), GRACE_MS),
  LOOK_EVERY_MS,
)
