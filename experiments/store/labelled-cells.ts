// The cells of stored sweeps, with the axes that tell them apart in results.
import { group } from 'd3-array'
import type { FamilySpec } from '../../engine/core/family'
import type { Values } from '../../engine/core/parameter'
import { InputError } from '../../engine/input/errors'
import { quote } from '../../engine/input/words'
import { axesOf, READER_AXIS, settingAxesOf } from '../spec/axes'
import type { Store } from './database'
import { familyOfSweeps } from './external-agents'

interface LabelledCell {
  id: number
  axes: Values
  gameHash: string | null
  sharedSetup?: number
  size: number
  /** The version of the reply rule that its models played under. Null if it has none. */
  reader: number | null
}

export interface SweepHead {
  id: number
  name: string
  family: string
  planned: number
  relabelled: number
  revision: number
}

const HASH_SHOWN = 7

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

export function cellsIn(store: Store, sweepId: number): LabelledCell[] {
  // An imported episode is in one cell only, so the cells of its setup share nothing.
  return store
    .rows<Omit<LabelledCell, 'axes' | 'sharedSetup'> & { axes: string; firstTwin: number | null }>(
      `SELECT cells.id, axes, setup ->> '$.game.hash' AS gameHash,
         (SELECT count(*) FROM slots WHERE cell_id = cells.id) AS size,
         (SELECT iif(count(*) > 1 AND setups.setup ->> 'imported' IS NULL, min(twin.id), NULL) FROM cells AS twin
          WHERE twin.sweep_id = cells.sweep_id AND twin.setup_id = cells.setup_id) AS firstTwin,
         iif(instr(setup, '"kind":"model"'), (SELECT min(value ->> 'version') FROM json_tree(setup)
           WHERE type = 'object' AND value ->> '$.outside.kind' = 'model'), NULL) AS reader
       FROM cells JOIN setups ON setups.id = setup_id WHERE sweep_id = ? ORDER BY cells.id`,
      sweepId,
    )
    .map(({ axes, firstTwin, ...row }) => ({
      ...row,
      axes: JSON.parse(axes) as Values,
      ...(firstTwin !== null && { sharedSetup: firstTwin }),
    }))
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
    for (const { axes, gameHash } of alike)
      if (gameHash) axes.game = `${axes.game} (${gameHash.slice(0, HASH_SHOWN)})`
  }
  return cells
}

/** A setting that a setup leaves out at its default is an axis once some cell has another value. */
export function finishAxes(family: FamilySpec, cells: LabelledCell[]): LabelledCell[] {
  for (const { name, omitDefault, default: usual } of settingAxesOf(family)) {
    if (omitDefault && cells.some(({ axes }) => name in axes))
      for (const { axes } of cells) axes[name] ??= usual!
  }
  // A model's edition tells its own rows apart, but its opponent's mean would pool the two.
  const read = cells.filter(({ reader }) => reader !== null)
  if (read.some(({ reader }) => reader !== read[0].reader))
    for (const { axes, reader } of read) axes[READER_AXIS] = reader === 1 ? 'prose reader' : 'JSON reader'
  return tellGamesApart(family, cells)
}

export const labelledCells = (store: Store, sweepId: number): LabelledCell[] =>
  finishAxes(familyOfSweeps(store, headsOf(store, [sweepId])), cellsIn(store, sweepId))
