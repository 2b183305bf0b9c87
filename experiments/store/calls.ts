// Calls to language models. Each is stored as it returns, so that a resumed episode pays for none twice.
import { isEqual } from 'es-toolkit'
import { addUsage, noUsage, type Tokens, type Usage } from '../../engine/core/cost'
import { tokensOf, type Completion, type ChatMessage } from '../../engine/core/models'
import type { ReplyFault } from '../../engine/core/question'
import { InputError } from '../../engine/input/errors'
import { packGame as pack, unpackGame as unpack } from '../formats/keys'
import type { Store } from './database'

export interface Call extends Completion {
  /** Its place among the episode's calls, from 0. */
  number: number
  /** The place of its move among the episode's, from 0. */
  turn: number
  /** From 1. */
  attempt: number
  seat: string
  agent: string
  messages: ChatMessage[]
  /** Why the reply could not be used. */
  fault: ReplyFault | null
  reason: string | null
}

type CallRow = Omit<Call, 'messages' | 'cutOff' | 'omitted'> & {
  messages: Uint8Array
  cutOff: number
  omitted: string
}

const COLUMNS = `number, turn, attempt, seat, agent, messages, reply AS text, cut_off AS cutOff, fault, reason,
  prompt_tokens AS promptTokens, reply_tokens AS replyTokens, seconds, omitted, answered_by AS answeredBy, provider`

const callIn = (row: CallRow): Call => ({
  ...row,
  messages: unpack(row.messages) as ChatMessage[],
  cutOff: row.cutOff === 1,
  ...((row.fault === 'filtered' || row.fault === 'refused') && { withheld: row.fault }),
  omitted: JSON.parse(row.omitted) as string[],
})

/** The calls of one episode: a sweep's, or a branch or saved game. */
export interface CallPlace {
  table: 'calls' | 'line_calls'
  /** The values of the table's first columns. */
  key: Record<string, number | null>
}

export const episodePlace = (setup_id: number, seed: number, repeat: number): CallPlace => ({
  table: 'calls',
  key: { setup_id, seed, repeat },
})

export const placeOfEpisode = (store: Store, key: string): CallPlace => ({
  table: 'calls',
  key: store.row<CallPlace['key']>('SELECT setup_id, seed, repeat FROM episodes WHERE key = ?', key)!,
})

const from = ({ table, key }: CallPlace): string =>
  `FROM ${table} WHERE ${Object.keys(key)
    .map((column) => `${column} IS @${column}`)
    .join(' AND ')}`

/** In order, whether or not the episode is finished. */
export const callsAt = (store: Store, place: CallPlace): Call[] =>
  store.rows<CallRow>(`SELECT ${COLUMNS} ${from(place)} ORDER BY number`, place.key).map(callIn)

export const hasCalls = (store: Store, place: CallPlace): boolean =>
  store.value(`SELECT 1 ${from(place)}`, place.key) !== undefined

/** Most setups have none, and their episodes then need no look each. */
export const setupHasCalls = (store: Store, setup_id: number): boolean =>
  hasCalls(store, { table: 'calls', key: { setup_id } })

export function deleteCalls(store: Store, place: CallPlace, first = 0): void {
  store.run(`DELETE ${from(place)} AND number >= @first`, { ...place.key, first })
}

export function insertCall(store: Store, { table, key }: CallPlace, call: Call): void {
  const { number, turn, attempt, seat, agent, messages, text, cutOff, fault, reason } = call
  const values = [
    ...Object.values(key),
    ...[number, turn, attempt, seat, agent, pack(messages).content, text, +cutOff, fault, reason],
    ...[
      call.promptTokens,
      call.replyTokens,
      call.seconds,
      JSON.stringify(call.omitted),
      call.answeredBy,
      call.provider,
    ],
  ]
  store.run(`INSERT OR REPLACE INTO ${table} VALUES (${values.map(() => '?').join()})`, values)
}

/** The row whose cap a call counts against. Calls that two sweeps share count for the one that made them. */
export interface Payer {
  table: 'sweeps' | 'branches' | 'saved_games'
  id: number
  /** A saved game's, since its id can pass to another once it is deleted. */
  key?: string
}

function usageOf(store: Store, { table, id, key }: Payer): Usage | undefined {
  const row = store.row<Omit<Usage, 'byModel'> & { byModel: string }>(
    `SELECT calls_spent AS calls, tokens_spent AS tokens, tokens_by_model AS byModel FROM ${table}
     WHERE id = @id ${key ? 'AND key = @key' : ''}`,
    { id, key },
  )
  return row && { ...row, byModel: JSON.parse(row.byModel) as Usage['byModel'] }
}

export const spentBy = (store: Store, payer: Payer): Usage => usageOf(store, payer) ?? noUsage()

/** Counts one call against its payer's cap. It belongs in the transaction that stores the call. */
export function charge(store: Store, payer: Payer, model: string, tokens: Tokens): void {
  const usage = usageOf(store, payer)
  if (!usage)
    throw new InputError(
      `The ${payer.table === 'sweeps' ? 'sweep' : 'game'} was deleted while it was being played.`,
    )
  addUsage(usage, model, tokens)
  const sql = `UPDATE ${payer.table} SET calls_spent = ?, tokens_spent = ?, tokens_by_model = ? WHERE id = ?`
  store.run(sql, usage.calls, usage.tokens, JSON.stringify(usage.byModel), payer.id)
}

export class CallLog {
  constructor(
    private readonly store: Store,
    private readonly place: CallPlace,
    private readonly payer: Payer,
    /** The number of the next call, where play does not start from the first turn. */
    readonly first = 0,
  ) {}

  /** The stored reply to this call, if the episode came this way before. */
  recall({ number, agent, messages }: Pick<Call, 'number' | 'agent' | 'messages'>): Completion | undefined {
    const { store, place } = this
    const row = store.row<CallRow>(`SELECT ${COLUMNS} ${from(place)} AND number = @number`, {
      ...place.key,
      number,
    })
    const call = row && callIn(row)
    // A program in the same game may have moved otherwise this time.
    return call?.agent === agent && isEqual(call.messages, messages) ? call : undefined
  }

  /** If another process stored this call first, gives that reply to go on with. */
  save(call: Call): Completion | undefined {
    const { store, place, payer } = this
    return store.write(() => {
      charge(store, payer, call.agent, tokensOf(call, call))
      const first = this.recall(call)
      if (first) return first
      deleteCalls(store, place, call.number)
      insertCall(store, place, call)
      return undefined
    })
  }
}
