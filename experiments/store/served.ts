// Who really answered a sweep's calls, and what they were sent without. Neither is known when a cell is labelled.
import { group } from 'd3-array'
import { uniq } from 'es-toolkit'
import { plural } from '../../engine/input/words'
import type { Store } from './database'

const listOf = (value: string, from = ''): string => `(
  SELECT group_concat(value, '; ') FROM (
    SELECT DISTINCT ${value} AS value FROM calls${from}
    WHERE calls.setup_id = episodes.setup_id AND calls.seed = episodes.seed AND calls.repeat = episodes.repeat ORDER BY 1))`

const SERVED = {
  answered_by: listOf('answered_by'),
  provider: listOf('provider'),
  omitted: listOf('part.value', ', json_each(omitted) AS part'),
}

/**
 * The columns that an export has for this, each with its SQL for a query on `episodes`. An episode whose calls differ
 * lists each value, parted by semicolons. A name that one of the `axes` has, as a program's parameter may, stays its own.
 */
export const servedColumns = (axes: readonly string[]): { name: string; sql: string }[] =>
  Object.entries(SERVED).map(([name, sql]) => ({ name: axes.includes(name) ? `calls.${name}` : name, sql }))

interface Served {
  agent: string
  model: string | null
  provider: string | null
  omitted: string
  calls: number
}

const SELECT_CALLS = `
  SELECT agent, answered_by AS model, provider, omitted, count(*) AS calls
  FROM (SELECT DISTINCT setup_id, seed, repeat FROM cells CROSS JOIN slots ON cell_id = cells.id
        WHERE sweep_id IN (SELECT value FROM json_each(?)))
  CROSS JOIN calls USING (setup_id, seed, repeat) GROUP BY 1, 2, 3, 4 ORDER BY 1, 2, 3, 4`

/** A sentence or two for each model of these sweeps. */
export function describeServed(store: Store, sweepIds: readonly number[]): string[] {
  const served = store.rows<Served>(SELECT_CALLS, JSON.stringify(sweepIds))
  return [...group(served, ({ agent }) => agent)].flatMap(([agent, own]) => {
    const callsWhere = (test: (one: Served) => boolean): number =>
      own.reduce((total, one) => total + (test(one) ? one.calls : 0), 0)
    const who = ({ model, provider }: Served): string =>
      [model, provider && `through ${provider}`].filter(Boolean).join(' ')
    const partsOf = ({ omitted }: Served): string[] => JSON.parse(omitted) as string[]
    const servers = uniq(own.map(who)).filter(Boolean)
    const answered = servers.map((name) =>
      servers.length > 1
        ? `${name} (${plural(
            callsWhere((one) => who(one) === name),
            'call',
          )})`
        : name,
    )
    const omitted = uniq(own.flatMap(partsOf)).map(
      (part) =>
        `${part} (${plural(
          callsWhere((one) => partsOf(one).includes(part)),
          'call',
        )})`,
    )
    return [
      ...(answered.length > 0 ? [`${agent} was answered by ${answered.join(', ')}.`] : []),
      ...(omitted.length > 0
        ? [`${agent} was asked without ${omitted.join(', ')}, which its server refused.`]
        : []),
    ]
  })
}
