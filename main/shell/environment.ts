import { homedir } from 'node:os'
import { setTimeout as sleep } from 'node:timers/promises'
import { isatty } from 'node:tty'
import { app } from 'electron'
import { shellEnv } from 'shell-env'

/** A profile that waits for input must not keep the window from opening. */
const PATIENCE_MS = 5000

/** Started from the desktop, an app lacks what the user's profile sets: API keys, and the PATH to their Python. */
export async function adoptUserEnvironment(): Promise<void> {
  if (!app.isPackaged || isatty(1)) return
  // It would be the root of the disk, or the app's own folder.
  process.chdir(homedir())
  const profile = await Promise.race([shellEnv(), sleep(PATIENCE_MS, null)])
  for (const [name, value] of Object.entries(profile ?? {})) {
    if (name === 'PATH' || !(name in process.env)) process.env[name] = value
  }
}
