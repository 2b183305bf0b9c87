// From a model's name to where it runs.
import { MODEL_PREFIX } from '../../engine/core/models'
import { atField, InputError } from '../../engine/input/errors'
import { parse } from '../../engine/input/schema'
import { quote } from '../../engine/input/words'
import { checkKey, storedKey } from './keys'
import {
  baseUrl,
  DEFAULT_CONCURRENCY,
  DEFAULT_REPLY_TIMEOUT,
  nameIn,
  spelling,
  type EndpointEntry,
  type Settings,
} from './settings'

const OPENAI_URL = 'https://api.openai.com/v1'

export interface Endpoint {
  /** How messages speak of it. */
  title: string
  url: string
  concurrency: number
  /** In seconds, for a whole reply. */
  timeout: number
  key: string | undefined
  /** Where its key comes from, or should. */
  keyCure: string
}

/** The endpoint that the environment names. Null if it names none. */
export function environmentEntry(): EndpointEntry | null {
  const [url, key] = [process.env.OPENAI_BASE_URL?.trim(), process.env.OPENAI_API_KEY?.trim()]
  if (!url && !key) return null
  return {
    url: url ? atField(['OPENAI_BASE_URL'], () => parse(baseUrl, url)) : OPENAI_URL,
    keyVariable: key ? 'OPENAI_API_KEY' : undefined,
    concurrency: DEFAULT_CONCURRENCY,
  }
}

async function keyOf(name: string, { keyVariable, keyStored }: EndpointEntry): Promise<string | undefined> {
  if (!keyVariable && !keyStored) return undefined
  const key = keyVariable ? process.env[keyVariable] : await storedKey(name)
  if (key) return checkKey(key, keyVariable ?? 'The stored key')
  throw new InputError(
    keyVariable
      ? `The endpoint ${quote(name)} takes its key from ${keyVariable}, which is not set. Set it, and start Parley again.`
      : `The key store has no key for the endpoint ${quote(name)}. Enter it again.`,
  )
}

/** Without a name, the environment's. */
export async function openEndpoint(settings: Settings, given: string | undefined): Promise<Endpoint> {
  const name = given && nameIn(settings.endpoints, given, 'endpoint')
  const entry = name ? settings.endpoints[name] : environmentEntry()
  if (!entry) {
    throw new InputError(
      'No endpoint is named for the model. Set OPENAI_API_KEY or OPENAI_BASE_URL, or add the model and its endpoint to the settings.',
    )
  }
  const variable = name ? entry.keyVariable : 'OPENAI_API_KEY'
  return {
    title: name ? `The endpoint ${quote(name)}` : `The endpoint at ${new URL(entry.url).host}`,
    url: entry.url,
    concurrency: entry.concurrency,
    timeout: entry.timeout ?? DEFAULT_REPLY_TIMEOUT,
    key: await keyOf(name ?? 'environment', entry),
    keyCure: variable ? `Check ${variable}.` : 'Enter its key in the settings.',
  }
}

/** Takes a name from the settings, or `model:ID`. */
export function findModel(settings: Settings, name: string): Settings['models'][string] {
  if (!name.startsWith(MODEL_PREFIX)) return settings.models[nameIn(settings.models, name, 'model')]
  const id = name.slice(MODEL_PREFIX.length).trim()
  if (!id) throw new InputError(`Give the model's id after "${MODEL_PREFIX}".`)
  return { id }
}

/** Where a model runs, as keys and results name it: two servers can have different weights under one id. */
export function serverOf(settings: Settings, model: string): string {
  const { endpoint } = findModel(settings, model)
  const name = endpoint && spelling(settings.endpoints, endpoint)
  const entry = name ? settings.endpoints[name] : endpoint ? null : environmentEntry()
  return entry?.knownAs ?? entry?.url.replace(/^https?:\/\//, '') ?? 'none'
}
