// What the commands share in reading their arguments.
import { existsSync, statSync } from 'node:fs'
import type { z } from 'zod'
import { atField, InputError, type Path } from '../../engine/input/errors'
import { parse } from '../../engine/input/schema'
import { isGrouped, readingsOf } from '../../engine/input/typed-list'
import { readNumber } from '../../engine/input/typed-number'
import { plural } from '../../engine/input/words'
import { withOwnAgents } from '../../experiments/agents/roster'
import { parseData } from '../../experiments/formats/document'
import { completeMetrics } from '../../experiments/run/rescore'
import { shelfOf } from '../../experiments/run/shelf'
import type { GameShelf } from '../../experiments/spec/shelf-games'
import { defaultStorePath, Store } from '../../experiments/store/database'
import { LOCKED } from '../../experiments/store/faults'
import { sweepNamed, type Sweep } from '../../experiments/store/sweeps'
import { flagOf } from './flags'
import { ProgressLine } from './progress'

export interface StoreOption {
  db?: string
}

const openStore = (db: string): Store =>
  Store.open(db, {
    onLocked() {
      new ProgressLine().clear()
      console.error(`${db}: ${LOCKED}. Waiting for it.`)
    },
  })

/** Without `create`, a store that does not exist reads as empty, and is not made. */
export async function withStore<Result>(
  { db = defaultStorePath() }: StoreOption,
  use: (store: Store) => Result | Promise<Result>,
  { create = false } = {},
): Promise<Result> {
  const store = create || existsSync(db) ? openStore(db) : Store.absent(db)
  try {
    return await use(store)
  } finally {
    store.close()
  }
}

/** The store is opened only if a game is looked for in it. */
export function shelfFor({ db = defaultStorePath() }: StoreOption, folder = '.'): GameShelf {
  let opened: Required<GameShelf> | undefined
  const shelf = (): Required<GameShelf> =>
    (opened ??= shelfOf(existsSync(db) ? openStore(db) : Store.absent(db), folder))
  return {
    folder,
    library: { names: () => shelf().library.names(), load: (name) => shelf().library.load(name) },
    stored: (hash) => shelf().stored(hash),
    withOwnAgents,
  }
}

/** Whether an argument means a file, as opposed to the name of something that Parley has. */
export function isPath(given: string): boolean {
  return (
    (existsSync(given) && !statSync(given).isDirectory()) || /[\\/]|\.(json|ya?ml|[ct]sv)(#.+)?$/i.test(given)
  )
}

/** Names every bad file at once, so that they need not be found one run at a time. */
export async function readEach<Read>(
  files: string[],
  read: (file: string, index: number) => Promise<Read>,
): Promise<Read[]> {
  const [results, faults]: [Read[], string[]] = [[], []]
  for (const [index, file] of files.entries()) {
    try {
      results.push(await read(file, index))
    } catch (error) {
      if (!(error instanceof InputError)) throw error
      faults.push(error.message)
    }
  }
  if (faults.length > 0) throw new InputError(faults.join('\n'))
  return results
}

/** A spec's entry of `games`. A game that was imported with a tree of folders has a path for its name in the library. */
export const gameEntry = (given: string): { file: string } | { game: string } =>
  isPath(given) && (existsSync(given) || !/[\\/]/.test(given)) ? { file: given } : { game: given }

/** A flag's value as a spec would hold it. A list needs no brackets. Under a `key` that holds names, 007 stays 007. */
export function specValue(flag: string, text: string, key?: string): unknown {
  return atField([flag], () => {
    const readings = isGrouped(text) ? readingsOf(text.trim(), true) : []
    if (readings.length === 1) return readings[0][0]
    if (readings.length > 1)
      notify([
        `${flag} ${text} is the list ${readings[1].join(', ')}. For one number, write ${readings[0][0]}.`,
      ])
    const items = key
      ? (parseData(`${key}: [${text}]`) as Record<string, unknown[]>)[key]
      : (parseData(`[${text}]`) as unknown[])
    return items.length === 1 ? items[0] : items
  })
}

export const rulesFlag = (text: string | undefined): unknown =>
  text === undefined ? undefined : specValue('--rules', text)

/** A flag that takes a number takes it as the window does, such as 5,000 or 5k. */
export function parseFlag<Value>(flag: string, schema: z.ZodType<Value>, given: unknown): Value {
  const number = typeof given === 'string' && !schema.safeParse(given).success && readNumber(given)
  const isTaken = typeof number === 'number' && schema.safeParse(number).success
  return atField([flag], () => parse(schema, isTaken ? number : given))
}

export const LIST_FLAGS = ['absent', 'first', 'forbidden', 'given'] as const
/** A fault anywhere within one of these is that flag's. */
const NESTING: readonly unknown[] = ['rules', ...LIST_FLAGS]

const FLAG_OF_FIELD: Record<string, Path> = {
  games: [],
  game: [],
  file: [],
  exact: [],
  agents: ['--agent'],
  use: ['--agent'],
  seeds: ['--seed'],
}

/** Runs `read` on a spec that was made from flags, and words its errors in terms of those flags. */
export function asFlags<Result>(read: () => Result, own: Record<string, Path> = {}): Result {
  try {
    return read()
  } catch (error) {
    if (!(error instanceof InputError) || error.source) throw error
    throw new InputError(
      error.problems.map(({ path, message }) => {
        if (path.includes('params'))
          return { path: ['--params', ...path.slice(path.indexOf('params') + 1)], message }
        const keys = path.filter((step) => typeof step === 'string')
        const field = keys.find((key) => NESTING.includes(key)) ?? keys.at(-1)
        const flag =
          field === undefined || field.startsWith('--')
            ? path
            : (own[field] ?? FLAG_OF_FIELD[field] ?? [flagOf(field)])
        return { path: flag, message: message.replace(/^games\[0\]: /, '') }
      }),
    )
  }
}

let hear = (notice: string): void => console.error(`Note: ${notice}`)

/** For a command whose caller is a program, which wants its notices apart from other output. */
export function hearNotices(listener: typeof hear): void {
  hear = listener
}

export function notify(notices: readonly string[]): void {
  for (const notice of notices) hear(notice)
}

/** The sweep of this name, ready for its metrics to be read. */
export async function sweepWithMetrics(store: Store, name: string): Promise<Sweep> {
  const sweep = sweepNamed(store, name)
  await completeMetrics(store, sweep.id, (count) =>
    notify([
      `Working out newer metrics for ${plural(count, 'stored episode')}, from their moves. This is done once.`,
    ]),
  )
  return sweep
}
