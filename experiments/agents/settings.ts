// The user's settings: one file, shared by the window and the commands. It never holds a key.
import { existsSync, mkdirSync, realpathSync, renameSync, writeFileSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import envPaths from 'env-paths'
import { z } from 'zod'
import type { Tokens } from '../../engine/core/cost'
import { InputError, inSource } from '../../engine/input/errors'
import * as schema from '../../engine/input/schema'
import { CAP_LIMITS, concurrencySchema, priceSchema, timeoutSchema } from '../../engine/input/setting-ranges'
import { nameFinder, quote, suggest } from '../../engine/input/words'
import { parseData, readText } from '../formats/document'

export const DEFAULT_CONCURRENCY = 4
/** In seconds, for a whole reply. */
export const DEFAULT_REPLY_TIMEOUT = 600

export const isAzure = (url: string): boolean => /\.azure\.(com|us|cn)$/.test(new URL(url).hostname)
export const AZURE_HINT =
  "For Azure, the address is https://RESOURCE.openai.azure.com/openai/v1, and the model's id is the deployment's name."

export const entryName = schema.name.refine(
  (name) => /^[\p{L}\d][\p{L}\d._-]{0,63}$/u.test(name),
  'A name has up to 64 letters, digits, dots, dashes and underscores, and no spaces.',
)

/** No message here repeats the address, since a mistaken one can hold a key. */
export const baseUrl = schema.prose.transform((typed, context) => {
  const url = URL.canParse(typed.trim()) ? new URL(typed.trim()) : null
  if (!url || !/^https?:$/.test(url.protocol))
    context.addIssue(
      'Give an address that begins with http:// or https://, such as http://localhost:11434/v1.',
    )
  else if (isAzure(url.href) && /deployments|api-version/.test(url.pathname + url.search))
    context.addIssue(AZURE_HINT)
  else if (url.username || url.password || url.search)
    context.addIssue('The address cannot hold a password or a query. Give the key separately.')
  return url ? url.origin + url.pathname.replace(/\/(chat\/completions\/?)?$/, '') : ''
})

export const endpointShape = {
  url: baseUrl,
  keyVariable: schema.prose
    .refine(
      (name) => /^[A-Z_][A-Z\d_]{0,63}$/.test(name),
      'Give the name of an environment variable in capitals, such as OPENROUTER_API_KEY, and not the key itself.',
    )
    .optional(),
  concurrency: concurrencySchema.default(DEFAULT_CONCURRENCY),
  timeout: timeoutSchema.optional(),
  /** Stands for the address in episodes' keys, for a server whose address changes. */
  knownAs: schema.name.optional(),
}

export const modelShape = {
  id: schema.name,
  endpoint: entryName.optional(),
  prices: schema.fields({ prompt: priceSchema, reply: priceSchema }).optional(),
}

export const currencySchema = schema.name.refine(
  (name) => /^[\p{L}\p{Sc}]{1,8}$/u.test(name),
  'Give a code or a sign, such as EUR.',
)

export const capSchema = schema.fields({
  calls: CAP_LIMITS.calls.optional(),
  tokens: CAP_LIMITS.tokens.optional(),
  money: CAP_LIMITS.money.optional(),
})

export const DEFAULT_TIMEOUT = 30

const lensSchema = schema.fields({ lens: schema.name, timeout: timeoutSchema.default(DEFAULT_TIMEOUT) })
const programSchema = schema.fields({
  command: z.array(schema.prose, schema.expecting('a list: the program, then its arguments')).min(1),
  folder: schema.name,
  timeout: timeoutSchema.default(DEFAULT_TIMEOUT),
})

export type LensEntry = z.output<typeof lensSchema>
export type ProgramEntry = z.output<typeof programSchema>

const named = <Entry>(entry: z.ZodType<Entry>): z.ZodType<Record<string, Entry>> =>
  z.record(entryName, entry, schema.expecting('a mapping by name')).default(() => ({}))

const NO_KEYS =
  'Keys are not kept in this file. Remove it, and use keyVariable or "parley endpoints add --key".'

const settingsSchema = schema.fields({
  version: schema.formatVersion,
  endpoints: named(
    schema.fields(
      { ...endpointShape, keyStored: schema.yesOrNo.optional() },
      new Map(['key', 'apiKey', 'api_key'].map((key) => [key, NO_KEYS])),
    ),
  ),
  models: named(schema.fields(modelShape)),
  agents: named(
    schema.branch((input): z.ZodType<LensEntry | ProgramEntry> =>
      schema.isMapping(input) && 'lens' in input ? lensSchema : programSchema,
    ),
  ),
  prompts: named(schema.prose),
  cap: capSchema.default(() => ({})),
  currency: currencySchema.optional(),
})

export type Settings = z.output<typeof settingsSchema>
export type EndpointEntry = Settings['endpoints'][string]

/** It only labels the user's prices. Nothing is converted. */
export const currencyOf = ({ currency }: Settings): string => currency ?? 'USD'

export const pricesOf = ({ models }: Settings, model: string): Tokens | undefined => {
  const name = spelling(models, model)
  return name === undefined ? undefined : models[name].prices
}

export const settingsPath = (): string =>
  resolve(process.env.PARLEY_SETTINGS || join(envPaths('parley', { suffix: '' }).config, 'settings.json'))

export function readSettings(): Settings {
  const path = settingsPath()
  const text = existsSync(path) ? readText(path).trim() : ''
  return inSource(path, () => schema.parse(settingsSchema, parseData(text || '{}')))
}

/** The file is replaced whole, so that no reader sees half of it. */
export function changeSettings(change: (settings: Settings) => void): void {
  const settings = readSettings()
  change(settings)
  const text = JSON.stringify(schema.parse(settingsSchema, { ...settings, version: 1 }), null, 2)
  const path = existsSync(settingsPath()) ? realpathSync(settingsPath()) : settingsPath()
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(`${path}.${process.pid}`, `${text}\n`, { mode: 0o600 })
  renameSync(`${path}.${process.pid}`, path)
}

/** The name as the settings spell it, if they have it. */
export function spelling(entries: object, name: string): string | undefined {
  const names = Object.keys(entries)
  return names[nameFinder(names)(name)]
}

export function nameIn(entries: object, name: string, noun: string): string {
  const found = spelling(entries, name)
  if (found !== undefined) return found
  throw new InputError(`The settings have no ${noun} ${quote(name)}. ${suggest(name, Object.keys(entries))}`)
}
