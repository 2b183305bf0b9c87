import { wholeNumber } from '../../engine/input/schema'
import { defaultStorePath } from '../../experiments/store/database'
import { startServer } from '../server'
import { parseFlag, type StoreOption } from './inputs'
import { printLine } from './output'

export async function serve({ db, port }: StoreOption & { port?: string }): Promise<string> {
  const address = await startServer(
    db ?? defaultStorePath(),
    parseFlag('--port', wholeNumber(0, 65535).optional(), port),
  )
  console.error('Open this address in a browser. Ctrl+C stops the workbench, and pauses its sweeps.')
  await printLine(address)
  return address
}
