// The cells of stored sweeps, with the axes that tell them apart in results.
import { group } from 'd3-array'
import { escapeRegExp } from 'es-toolkit'
import type { FamilySpec } from '../../engine/core/family'
import type { Values } from '../../engine/core/parameter'
import { InputError } from '../../engine/input/errors'
import { quote } from '../../engine/input/words'
import { addOmittedAxes, axesOf, fillOmitted, READER_AXIS } from '../spec/axes'
import type { Store } from './database'
import { hashMark } from './dataset'
import { familyOfSweeps } from './external-agents'

interface LabelledCell {
  id: number
  axes: Values
  gameHash: string | null
  sharedSetup?: number
  size: number
  /** The version of the reply rule that its models played under. Null if it has none. */
  reader: number | null
  /** The agent of the seats that are not set apart, whose settings are the cell's axes. */
  use: string
}

export interface SweepHead {
  id: number
  name: string
  family: string
  planned: number
  relabelled: number
  revision: number
}

export function headsOf(store: Store, sweepIds: readonly number[]): SweepHead[] {
  const sweeps = [...new Set(sweepIds)].map((id) => {
    const sweep = store.row<SweepHead>(
      'SELECT id, name, family, planned, relabelled, revision FROM sweeps WHERE id = ?',
      id,
    )
    if (!sweep) throw new InputError('There is no such sweep. It may have been deleted.')
    return sweep
  })
  const stranger = sweeps.find(({ family }) => family !== sweeps[0].family)
  if (stranger) {
    throw new InputError(
      `${quote(sweeps[0].name)} and ${quote(stranger.name)} hold different kinds of game. Choose two of one kind.`,
    )
  }
  return sweeps
}

/** The axes that name agents, alone or as in "planner effort=30 among myopic" and "P0: planner, others: myopic". */
const NAMES_AGENTS = /^(agent|deviator|table|opponent(_\w+)?)$/

/**
 * A sweep that is run again after a built-in agent has changed holds both versions, which must not be pooled. The
 * earlier one is then named as in `planner@1`.
 */
function tellVersionsApart(cells: { axes: Values; versions: [string, number][] }[]): void {
  const latest = new Map(cells.flatMap(({ versions }) => versions).sort(([, a], [, b]) => a - b))
  for (const { axes, versions } of cells) {
    for (const [use, version] of versions) {
      if (version === latest.get(use)) continue
      const named = new RegExp(`(?<=^|: | among )${escapeRegExp(use)}(?=$|[ ,])`, 'g')
      for (const axis of Object.keys(axes).filter((name) => NAMES_AGENTS.test(name)))
        axes[axis] = String(axes[axis]).replace(named, `$&@${version}`)
    }
  }
}

export function cellsIn(store: Store, sweepId: number): LabelledCell[] {
  type Row = Omit<LabelledCell, 'axes' | 'sharedSetup'> & {
    axes: string
    versions: string
    firstTwin: number | null
  }
  // An imported episode is in one cell only, so the cells of its setup share nothing.
  const cells = store
    .rows<Row>(
      `SELECT cells.id, axes, setup ->> '$.game.hash' AS gameHash, setup ->> '$.agent.use' AS use,
         (SELECT json_group_array(json_array(value ->> 'use', value ->> 'version'))
          FROM (SELECT setup -> 'agent' AS value UNION ALL SELECT value FROM json_each(setup, '$.seats'))
          WHERE value ->> 'outside' IS NULL) AS versions,
         coalesce((SELECT size FROM kept_cells WHERE cell_id = cells.id AND whole),
           (SELECT count(*) FROM slots WHERE cell_id = cells.id)) AS size,
         (SELECT iif(count(*) > 1 AND setups.setup ->> 'imported' IS NULL, min(twin.id), NULL) FROM cells AS twin
          WHERE twin.sweep_id = cells.sweep_id AND twin.setup_id = cells.setup_id) AS firstTwin,
         iif(instr(setup, '"kind":"model"'), (SELECT min(value ->> 'version') FROM json_tree(setup)
           WHERE type = 'object' AND value ->> '$.outside.kind' = 'model'), NULL) AS reader
       FROM cells JOIN setups ON setups.id = setup_id WHERE sweep_id = ? ORDER BY cells.id`,
      sweepId,
    )
    .map(({ axes, versions, firstTwin, ...row }) => ({
      ...row,
      axes: JSON.parse(axes) as Values,
      versions: JSON.parse(versions) as [string, number][],
      ...(firstTwin !== null && { sharedSetup: firstTwin }),
    }))
  tellVersionsApart(cells)
  return cells
}

/**
 * Different games can share a label, as when one was edited between runs. Unless their parameters tell them
 * apart, each gets the start of its hash.
 */
function tellGamesApart(family: FamilySpec, cells: LabelledCell[]): LabelledCell[] {
  const axes = family.params
    ? axesOf(
        family,
        cells.map((cell) => cell.axes),
      )
    : []
  const naming = ['game', ...axes.flatMap(({ name, role }) => (role === 'name' ? name : []))]
  for (const alike of group(cells, ({ axes }) => JSON.stringify(naming.map((name) => axes[name]))).values()) {
    if (new Set(alike.map((cell) => cell.gameHash)).size === 1) continue
    for (const { axes, gameHash } of alike) if (gameHash) axes.game = `${axes.game}${hashMark(gameHash)}`
  }
  return cells
}

/** Adds the axes that depend on which cells are shown together. */
export function finishAxes(family: FamilySpec, cells: LabelledCell[]): LabelledCell[] {
  addOmittedAxes(
    family,
    cells.map(({ axes }) => axes),
  )
  for (const parameter of new Set(family.agents.flatMap(({ parameters }) => parameters))) {
    const kinds = family.agents.filter(({ parameters }) => parameters.includes(parameter))
    fillOmitted(
      parameter,
      cells.filter(({ use }) => kinds.some(({ name }) => name === use)).map(({ axes }) => axes),
    )
  }
  // A model's edition tells its own rows apart, but its opponent's mean would pool the two.
  const read = cells.filter(({ reader }) => reader !== null)
  if (read.some(({ reader }) => reader !== read[0].reader))
    for (const { axes, reader } of read) axes[READER_AXIS] = reader === 1 ? 'prose reader' : 'JSON reader'
  return tellGamesApart(family, cells)
}

export const labelledCells = (store: Store, sweepId: number): LabelledCell[] =>
  finishAxes(familyOfSweeps(store, headsOf(store, [sweepId])), cellsIn(store, sweepId))
