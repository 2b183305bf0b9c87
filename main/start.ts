// `npm start`: the desktop app where Electron can run, and the same workbench in a browser where it cannot.
import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { InputError, messageOf } from '../engine/input/errors'
import { builtFile } from './scripts'

const DOWNLOAD_TIMEOUT_MS = 10 * 60_000
/** Electron that fails this soon never showed a window: it was run as root, say, or its sandbox was refused. */
const EARLY_EXIT_MS = 15_000

const hasDisplay = process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY)

const load = createRequire(import.meta.url)

/** Returns at once if it is there already. Its progress and its errors go to the terminal. */
function fetchElectron(): boolean {
  if (!existsSync(join(load.resolve('electron'), '../path.txt')))
    console.error('Downloading Electron, this once…')
  const { HTTPS_PROXY, npm_config_https_proxy, npm_config_proxy } = process.env
  // The installer heeds a proxy only when it is told to, and never the one in npm's settings.
  const env = {
    ...process.env,
    ELECTRON_GET_USE_PROXY: 'true',
    HTTPS_PROXY: HTTPS_PROXY || npm_config_https_proxy || npm_config_proxy,
  }
  const { status, error } = spawnSync(process.execPath, [load.resolve('electron/install.js')], {
    env,
    stdio: ['ignore', 'ignore', 'inherit'],
    timeout: DOWNLOAD_TIMEOUT_MS,
  })
  if (error)
    console.error('The download took too long. "npx install-electron" waits for as long as it takes.')
  else if (status !== 0) console.error('Behind a proxy, set HTTPS_PROXY. For a mirror, set ELECTRON_MIRROR.')
  return status === 0
}

/** Why Electron cannot run, or null once it has run and been closed. */
async function runDesktopApp(storeArguments: string[]): Promise<string | null> {
  if (!hasDisplay) return 'there is no display'
  if (!process.env.ELECTRON_OVERRIDE_DIST_PATH && !fetchElectron()) return 'Electron could not be downloaded'
  // Editors set this in their terminals, and it would make Electron behave as plain Node.
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined }
  const startedAt = Date.now()
  const child = spawn(load('electron') as string, [builtFile('../..'), ...storeArguments], {
    env,
    stdio: ['ignore', 'inherit', 'pipe'],
  })
  let complaint = ''
  child.stderr.on('data', (chunk: Buffer) => (complaint = (complaint + chunk.toString()).slice(-2000)))
  // The app pauses its sweeps when it is told to stop. Ctrl+C reaches it by itself, and is only waited out.
  let stopping = false
  const stop = (signal: NodeJS.Signals): void => {
    stopping = true
    if (signal === 'SIGTERM') child.kill(signal)
  }
  process.on('SIGINT', stop).on('SIGTERM', stop)
  const [code, signal] = (await once(child, 'close').finally(() =>
    process.off('SIGINT', stop).off('SIGTERM', stop),
  )) as [number | null, string | null]
  if (code === 0 || stopping || signal === 'SIGINT') return null
  const cause = complaint.trim().split('\n').at(-1) || (signal ?? `exit code ${code}`)
  if (Date.now() - startedAt < EARLY_EXIT_MS) return `Electron stopped at once (${cause})`
  throw new InputError(`The desktop app stopped (${cause}). What was stored is kept.`)
}

async function start(): Promise<void> {
  const { values } = parseArgs({ options: { db: { type: 'string' }, port: { type: 'string' } } })
  const reason = await runDesktopApp(values.db ? [`--db=${values.db}`] : []).catch((error: unknown) => {
    if (error instanceof InputError) throw error
    return `Electron could not be started (${messageOf(error).split('\n')[0]})`
  })
  if (reason === null) return
  console.error(`The desktop window cannot open because ${reason}, so the workbench is served to a browser.`)
  const address = await (await import('./cli/serve')).serve(values)
  // The address is printed, so a browser that does not open is no loss.
  if (hasDisplay && process.stdout.isTTY) await (await import('open')).default(address).catch(() => {})
}

start().catch((error: unknown) => {
  console.error(messageOf(error))
  process.exitCode = 1
})
