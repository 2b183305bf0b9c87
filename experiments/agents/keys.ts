// API keys: the system's key store, and keeping them out of all that is shown or stored.
import type { AsyncEntry } from '@napi-rs/keyring'
import { InputError, messageOf } from '../../engine/input/errors'
import { readSettings, settingsPath } from './settings'

const HIDDEN = '[key]'
/** A key shorter than this could be an ordinary word, such as the "test" of a local server. */
const SHORTEST_SECRET = 8

async function withEntry<Result>(
  endpoint: string,
  use: (entry: AsyncEntry) => Promise<Result>,
  key?: string,
): Promise<Result> {
  try {
    const { AsyncEntry } = await import('@napi-rs/keyring')
    // The kernel's keyring, which Linux would otherwise fall back on, forgets everything at a restart.
    const options = { linux: { store: 'secret-service' as const } }
    return await use(new AsyncEntry('Parley', `${endpoint} in ${settingsPath()}`, options))
  } catch (error) {
    throw new InputError(
      `The system's key store cannot be used (${redact(messageOf(error), [key])}). ` +
        'Unlock it, or put the key in an environment variable and name that instead.',
    )
  }
}

export const storedKey = async (endpoint: string): Promise<string | undefined> =>
  (await withEntry(endpoint, (entry) => entry.getPassword())) ?? undefined

export const storeKey = (endpoint: string, key: string): Promise<void> =>
  withEntry(endpoint, (entry) => entry.setPassword(key), key)

export const forgetKey = (endpoint: string): Promise<unknown> =>
  withEntry(endpoint, (entry) => entry.deleteCredential())

/** A key as it was pasted, ready for a header. */
export function checkKey(pasted: string, source: string): string {
  const key = pasted.trim()
  if (/^[\x21-\x7e]{1,4096}$/.test(key)) return key
  throw new InputError(`${source} is empty, or holds a space or a character that no key has. Copy it again.`)
}

/** Hides each key, also as JSON or a URL would write it. A short one is hidden only as a whole word. */
export function redact(text: string, keys: readonly (string | undefined)[]): string {
  const forms = keys.flatMap((key) =>
    key ? [key, encodeURIComponent(key), JSON.stringify(key).slice(1, -1), key.replaceAll('/', '\\/')] : [],
  )
  const withoutForm = (rest: string, form: string): string =>
    form.length >= SHORTEST_SECRET
      ? rest.replaceAll(form, HIDDEN)
      : rest.replace(new RegExp(`(?<!\\w)${form.replace(/\W/g, '\\$&')}(?!\\w)`, 'g'), HIDDEN)
  // Providers echo a wrong key with its middle starred out.
  return forms.reduce(withoutForm, text).replace(/\bsk-[\w-]*(\*{3,}|\.{3})[\w-]*/g, HIDDEN)
}

/** For a model's own words, which a key that is an ordinary word must not change. */
export const redactReply = (text: string, key: string | undefined): string =>
  key && key.length >= SHORTEST_SECRET ? text.replaceAll(key, HIDDEN) : text

/** Whatever in the environment is an endpoint's key or looks like a key, since the user's own programs can print any of it. */
export function environmentKeys(): string[] {
  const named = Object.values(readSettings().endpoints).map(({ keyVariable }) => keyVariable)
  return Object.entries(process.env).flatMap(([name, value = '']) =>
    named.includes(name) || (/KEY|TOKEN|SECRET|PASSWORD/.test(name) && value.length >= SHORTEST_SECRET)
      ? value.trim()
      : [],
  )
}
