import type { Handover } from '../../engine/core/episode'
import { addSlot, cellsHolding, type CellKey } from './cells'
import type { Store } from './database'

/** Where an imported episode came from. The fingerprint tells a second copy from a second game. */
export interface Provenance {
  fingerprint: string
  origin: string
  fileName: string
  handovers: Handover[]
}

/** False if the sweep has this episode already. Games of one setup and seed are numbered as its repeats. */
export function addImported(
  store: Store,
  cell: CellKey,
  seed: number,
  { fingerprint, origin, fileName, handovers }: Provenance,
  save: (repeat: number) => void,
): boolean {
  const repeat =
    store.value<number>(
      'SELECT repeat FROM imports JOIN episodes ON id = episode_id WHERE fingerprint = ?',
      fingerprint,
    ) ??
    store.value<number>(
      'SELECT coalesce(max(repeat) + 1, 0) FROM episodes WHERE setup_id = ? AND seed = ?',
      ...[cell.setupId, seed],
    )!
  if (cellsHolding(store, cell, seed, repeat).length > 0) return false
  addSlot(store, cell.id, seed, repeat)
  save(repeat)
  store.run(
    `INSERT OR IGNORE INTO imports (episode_id, fingerprint, origin, file_name, handovers)
     SELECT episode_id, ?, ?, ?, ? FROM slots WHERE cell_id = ? AND seed = ? AND repeat = ?`,
    ...[fingerprint, origin, fileName, JSON.stringify(handovers), cell.id, seed, repeat],
  )
  return true
}

export const holdsImports = (store: Store, sweepId: number): boolean =>
  store.value(
    "SELECT 1 FROM cells JOIN setups ON setups.id = setup_id WHERE sweep_id = ? AND setup ->> 'imported'",
    sweepId,
  ) !== undefined

export function fileNamesOf(store: Store, episodeIds: Iterable<number>): (string | null)[] {
  const imported = store.rows<{ id: number; name: string }>(
    'SELECT episode_id AS id, file_name AS name FROM imports',
  )
  const names = new Map(imported.map(({ id, name }) => [id, name]))
  return Array.from(episodeIds, (id) => names.get(id) ?? null)
}
