// A sweep as tidy tables that join on `episode`. Every family has the three that are made here, and declares any others.
// One episode is held at a time.
import { uniq } from 'es-toolkit'
import { ofSide } from '../../engine/core/contest'
import type { FamilySpec } from '../../engine/core/family'
import { agentOfSeat, describeAgent } from '../../engine/core/lineup'
import type { ColumnType, Table, TableRow } from '../../engine/core/tables'
import { FAMILIES, familyOf } from '../../engine/games'
import { InputError } from '../../engine/input/errors'
import { listed, quote } from '../../engine/input/words'
import { sidedMetrics } from '../analysis/derived-axes'
import { callsAt, placeOfEpisode } from '../store/calls'
import type { Store } from '../store/database'
import { MEASURE_COLUMNS } from '../store/dataset'
import { episodeRows, type EpisodeRow, type EpisodeRows } from '../store/episode-rows'
import { episodeLoader } from '../store/episodes'
import type { Sweep } from '../store/sweeps'

export interface TidyTable extends Partial<Pick<EpisodeRows, 'lists'>> {
  /** The columns, in order. */
  types: Map<string, ColumnType>
  pages: Iterable<TableRow[]>
}

/** A table whose rows lie within episodes. */
interface Detail {
  columns: Table['columns']
  rowsOf(episode: EpisodeRow): TableRow[]
}

export const tablesOf = ({ tables = [] }: FamilySpec): string[] => [
  'episodes',
  'players',
  ...tables.map(({ name }) => name),
  'calls',
]

export const TABLE_NAMES = uniq(FAMILIES.flatMap(({ spec }) => tablesOf(spec)))

/** An episode that failed has no record. */
const ofFinished = (columns: Detail['columns'], rowsOf: Detail['rowsOf']): Detail => ({
  columns,
  rowsOf: (row) => (row.status === 'done' ? rowsOf(row) : []),
})

function players(store: Store, family: FamilySpec): Detail {
  const load = episodeLoader(store)
  const sided = sidedMetrics(family)
  const notes = sided.some(({ judge }) => judge) ? [MEASURE_COLUMNS.judges] : []
  const columns: Detail['columns'] = { player: 'text', agent: 'text', payoff: 'real' }
  for (const { name } of sided) columns[name] = 'real'
  for (const name of notes) columns[name] = 'text'
  return ofFinished(columns, (row) => {
    const episode = load(String(row.episode))
    const { setup, game, handovers = [] } = episode
    const source = 'generate' in setup.game ? setup.game : { file: game }
    const lineups = [...(handovers[0]?.after === 0 ? [] : [setup]), ...handovers]
    return familyOf(episode)
      .games.seats(source)
      .map((player, seat) => ({
        player,
        agent: uniq(lineups.map((own) => describeAgent(family.agents, agentOfSeat(own, player)))).join(
          ', then ',
        ),
        payoff: (row.payoffs as number[]).at(seat) ?? null,
        ...Object.fromEntries(sided.map(({ name }) => [name, row[ofSide(name, seat)] ?? null])),
        ...Object.fromEntries(notes.map((name) => [name, row[name]])),
      }))
  })
}

/** An episode that failed keeps the calls that it made. */
const calls = (store: Store): Detail => ({
  columns: {
    call: 'whole',
    turn: 'whole',
    attempt: 'whole',
    player: 'text',
    agent: 'text',
    prompt: 'text',
    reply: 'text',
    cut_off: 'switch',
    fault: 'text',
    reason: 'text',
    prompt_tokens: 'whole',
    reply_tokens: 'whole',
    seconds: 'real',
    answered_by: 'text',
    provider: 'text',
    omitted: 'texts',
  },
  rowsOf: ({ episode }) =>
    callsAt(store, placeOfEpisode(store, String(episode))).map((call) => ({
      call: call.number + 1,
      turn: call.turn + 1,
      attempt: call.attempt,
      player: call.seat,
      agent: call.agent,
      prompt: JSON.stringify(call.messages),
      reply: call.text,
      cut_off: call.cutOff,
      fault: call.fault,
      reason: call.reason,
      prompt_tokens: call.promptTokens,
      reply_tokens: call.replyTokens,
      seconds: call.seconds,
      answered_by: call.answeredBy ?? null,
      provider: call.provider ?? null,
      omitted: call.omitted,
    })),
})

function declared(store: Store, family: FamilySpec, name: string): Detail {
  const table = family.tables?.find((known) => known.name === name)
  if (!table)
    throw new InputError(
      `${family.label} have no table ${quote(name)}. They have ${listed(tablesOf(family))}.`,
    )
  const load = episodeLoader(store)
  return ofFinished(table.columns, ({ episode }) => table.rows(load(String(episode))))
}

export function tidyTable(store: Store, sweep: Sweep, name: string, { timing = false } = {}): TidyTable {
  if (name === 'episodes') return episodeRows(store, sweep, { timing })
  // A sweep can list an episode under several labels, and a join would then count its rows twice over.
  const { family, pages: episodes } = episodeRows(store, sweep, { once: true })
  const detail =
    name === 'players'
      ? players(store, family)
      : name === 'calls'
        ? calls(store)
        : declared(store, family, name)
  function* pages(): Iterable<TableRow[]> {
    for (const page of episodes)
      for (const row of page) yield detail.rowsOf(row).map((own) => ({ episode: row.episode, ...own }))
  }
  return { types: new Map([['episode', 'text'], ...Object.entries(detail.columns)]), pages: pages() }
}
