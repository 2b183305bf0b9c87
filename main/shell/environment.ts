import { readFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { setTimeout as sleep } from 'node:timers/promises'
import tls from 'node:tls'
import { isatty } from 'node:tty'
import { app } from 'electron'
import { shellEnv } from 'shell-env'
import { messageOf } from '../../engine/input/errors'

/** A profile that waits for input must not keep the window from opening. */
const PATIENCE_MS = 5000

/** Electron's Node has these. The types are those of the oldest Node that the command runs on, which has not. */
interface Certificates {
  getCACertificates(): string[]
  setDefaultCACertificates(certificates: string[]): void
}

/**
 * Node reads NODE_EXTRA_CA_CERTS only as it starts. That is soon enough for the processes that play sweeps, but this
 * one calls models too, to test one and to draft a game.
 */
function trust(file: string): void {
  const store = tls as unknown as Certificates
  try {
    store.setDefaultCACertificates([...store.getCACertificates(), readFileSync(file, 'utf8')])
  } catch (error) {
    // As with Node itself, a bad file is no reason not to start.
    console.error(`The certificates in ${file} are ignored. ${messageOf(error)}`)
  }
}

/** Started from the desktop, an app lacks what the user's profile sets: API keys, and the PATH to their Python. */
export async function adoptUserEnvironment(): Promise<void> {
  if (!app.isPackaged || isatty(1)) return
  // It would be the root of the disk, or the app's own folder.
  process.chdir(homedir())
  const profile = await Promise.race([shellEnv(), sleep(PATIENCE_MS, null)])
  if (profile?.NODE_EXTRA_CA_CERTS && !process.env.NODE_EXTRA_CA_CERTS) trust(profile.NODE_EXTRA_CA_CERTS)
  for (const [name, value] of Object.entries(profile ?? {})) {
    if (name === 'PATH' || !(name in process.env)) process.env[name] = value
  }
}
