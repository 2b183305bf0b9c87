// Calls to language models. Each is stored as it returns, so that a resumed episode pays for none twice.
import { isEqual } from 'es-toolkit'
import { tokensOf, type Completion, type Demand, type Message } from '../../engine/core/models'
import type { ReplyFault } from '../../engine/core/question'
import { packGame as pack, unpackGame as unpack } from '../formats/keys'
import { setupId } from './cells'
import type { Store } from './database'
import { requireSweep } from './lease'

export interface Call extends Completion {
  /** Its place among the episode's calls, from 0. */
  number: number
  /** The place of its move among the episode's, from 0. */
  turn: number
  /** From 1. */
  attempt: number
  seat: string
  agent: string
  messages: Message[]
  /** Why the reply could not be used. */
  fault: ReplyFault | null
  reason: string | null
}

/** One episode's calls. */
export interface CallLog {
  /** The stored reply to this call, if the episode came this way before. */
  recall(number: number, messages: readonly Message[]): Completion | undefined
  /** If a sweep that shares the episode stored this call first, gives that reply to go on with. */
  save(call: Call): Completion | undefined
}

type CallRow = Omit<Call, 'messages' | 'cutOff' | 'omitted'> & {
  messages: Uint8Array
  cutOff: number
  omitted: string
}

const COLUMNS = `number, turn, attempt, seat, agent, messages, reply AS text, cut_off AS cutOff, fault, reason,
  prompt_tokens AS promptTokens, reply_tokens AS replyTokens, seconds, omitted`
const OF_THE_EPISODE = 'setup_id = ? AND seed = ? AND repeat = ?'

const callIn = (row: CallRow): Call => ({
  ...row,
  messages: unpack(row.messages) as Message[],
  cutOff: row.cutOff === 1,
  omitted: JSON.parse(row.omitted) as string[],
})

export type CallPlace = [setupId: number, seed: number, repeat: number]

export function insertCall(store: Store, episode: CallPlace, call: Call): void {
  store.run(
    `INSERT OR REPLACE INTO calls VALUES (${Array<string>(17).fill('?').join()})`,
    episode,
    [
      call.number,
      call.turn,
      call.attempt,
      call.seat,
      call.agent,
      pack(call.messages).content,
      call.text,
      +call.cutOff,
    ],
    [
      call.fault,
      call.reason,
      call.promptTokens,
      call.replyTokens,
      call.seconds,
      JSON.stringify(call.omitted),
    ],
  )
}

/** In order, whether or not the episode is finished. */
export const callsAt = (store: Store, episode: CallPlace): Call[] =>
  store
    .rows<CallRow>(`SELECT ${COLUMNS} FROM calls WHERE ${OF_THE_EPISODE} ORDER BY number`, episode)
    .map(callIn)

export function callLog(
  store: Store,
  sweepId: number,
  { setup, seed, repeat }: { setup: string; seed: number; repeat: number },
): CallLog {
  const episode: CallPlace = [setupId(store, setup)!, seed, repeat]
  const recall: CallLog['recall'] = (number, messages) => {
    const row = store.row<CallRow>(
      `SELECT ${COLUMNS} FROM calls WHERE ${OF_THE_EPISODE} AND number = ?`,
      episode,
      number,
    )
    const call = row && callIn(row)
    // A program at the same table may have moved otherwise this time.
    return call && isEqual(call.messages, messages) ? call : undefined
  }
  return {
    recall,
    save: (call) =>
      store.write(() => {
        requireSweep(store, sweepId)
        const sql =
          'UPDATE sweeps SET calls_spent = calls_spent + 1, tokens_spent = tokens_spent + ? WHERE id = ?'
        store.run(sql, tokensOf(call, call), sweepId)
        const first = recall(call.number, call.messages)
        if (first) return first
        store.run(`DELETE FROM calls WHERE ${OF_THE_EPISODE} AND number >= ?`, episode, call.number)
        insertCall(store, episode, call)
        return undefined
      }),
  }
}

/** Calls that it shares with another sweep count for the one that made them. */
export const spentBy = (store: Store, sweepId: number | undefined): Demand =>
  store.row<Demand>(
    'SELECT calls_spent AS calls, tokens_spent AS tokens FROM sweeps WHERE id = ?',
    sweepId ?? 0,
  ) ?? {
    calls: 0,
    tokens: 0,
  }

/** In order. With `turn`, only that move's. */
export const callsOf = (store: Store, episodeKey: string, turn: number | null = null): Call[] =>
  store
    .rows<CallRow>(
      `SELECT ${COLUMNS} FROM episodes JOIN calls USING (setup_id, seed, repeat)
       WHERE key = ? AND turn = coalesce(?, turn) ORDER BY number`,
      ...[episodeKey, turn],
    )
    .map(callIn)
