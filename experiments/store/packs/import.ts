// Imports a pack. It is checked whole before the store is locked, and then written in one transaction.
import { InputError } from '../../../engine/input/errors'
import { MAX_NOTES } from '../../../engine/input/limits'
import type { Imported } from '../../../engine/input/pack-file'
import { formatCount, quote, shorten } from '../../../engine/input/words'
import { episodeKey, setupKey } from '../../formats/keys'
import { SWEEP_LIMITS } from '../../spec/spec'
import { deleteCalls, episodePlace, hasCalls, insertCall, type CallPlace } from '../calls'
import { addSlot, cellsHolding, dropEmptyCells, linkStoredEpisodes, saveCell, type CellKey } from '../cells'
import type { Store } from '../database'
import { EpisodeWriter, packRecord } from '../episodes'
import { saveGame } from '../games'
import { addImported } from '../imports'
import { createSweep, getSweep, recordSpec, setNotes, sweepIdNamed } from '../sweeps'
import { MeasureImport } from './measures'
import { readPack, type PackEntry } from './reader'
import type { PackedEpisode, PackHeader } from './schema'
import { Spool } from './spool'

/** The sweep that the pack is a copy of, under any name, or else a new one. */
function sweepFor(
  store: Store,
  header: PackHeader,
  wanted: string | undefined,
): { id: number; taken?: string } {
  const copies = store.column<number>(
    'SELECT id FROM sweeps WHERE created_at = ? AND family = ? ORDER BY name <> ?, id',
    ...[header.createdAt, header.family, header.name],
  )
  const holder = sweepIdNamed(store, wanted ?? header.name)
  const known = wanted === undefined ? copies[0] : copies.find((id) => id === holder)
  if (known !== undefined) return { id: known }
  if (wanted !== undefined && holder !== undefined)
    throw new InputError(`A different sweep is named ${quote(wanted)}. Choose another name.`)
  let name = wanted ?? header.name
  for (let copy = 2; sweepIdNamed(store, name) !== undefined; copy++)
    name = `${shorten(header.name, 990)} (${copy})`
  const id = createSweep(store, name, header.family)
  store.run('UPDATE sweeps SET created_at = ? WHERE id = ?', header.createdAt, id)
  return { id, ...(holder !== undefined && { taken: header.name }) }
}

function joinNotes(own: string, theirs: string): string {
  if (own.includes(theirs)) return own
  const joined = theirs.includes(own) ? theirs : `${own}\n\n${theirs}`
  return joined.length > MAX_NOTES ? own : joined
}

class PackWriter {
  readonly counts = { slots: 0, added: 0, skipped: 0 }
  readonly episodes: EpisodeWriter
  private readonly cells: CellKey[] = []
  /** The episodes that the pack adds to a sweep that was here before. */
  private readonly brought = new Set<string>()
  private readonly measures: MeasureImport
  private gameId: number | undefined
  private last: PackedEpisode | undefined
  /** Null where the store has calls or a result of its own for the episode in hand. */
  private callsGo: CallPlace | null = null

  constructor(
    private readonly store: Store,
    private readonly sweepId: number,
    private readonly header: PackHeader,
    private readonly isNewSweep: boolean,
  ) {
    this.episodes = new EpisodeWriter(store, header.family)
    this.measures = new MeasureImport(store, sweepId)
  }

  write(entry: PackEntry): void {
    const { store, sweepId } = this
    if ('game' in entry) this.gameId = saveGame(store, entry.game)
    else if ('spec' in entry) recordSpec(store, sweepId, entry.spec)
    else if ('episode' in entry) this.writeEpisode((this.last = entry.episode))
    else if ('measure' in entry) this.measures.add(entry.measure)
    else if ('measured' in entry) this.measures.fill(this.idOf(this.last!), entry.measured)
    else if ('cell' in entry) {
      const { setup, axes } = entry.cell
      this.cells.push(saveCell(store, sweepId, setupKey(setup), setup, axes))
    } else if (this.callsGo) insertCall(store, this.callsGo, entry.call)
  }

  /** An imported episode can have another repeat number here than in the pack. */
  private idOf({ cell, seed, repeat, result }: PackedEpisode): number {
    const { store } = this
    return result?.source
      ? store.value('SELECT episode_id FROM imports WHERE fingerprint = ?', result.source.fingerprint)!
      : store.value('SELECT id FROM episodes WHERE key = ?', episodeKey(this.cells[cell].key, seed, repeat))!
  }

  /** An episode that the sweep had before keeps the labels that it has there. */
  private cellFor(place: number, seed: number, repeat: number): CellKey {
    const cell = this.cells[place]
    if (this.isNewSweep) return cell
    const holders = cellsHolding(this.store, cell, seed, repeat)
    const key = `${cell.setupId}/${seed}/${repeat}`
    if (holders.length === 0) this.brought.add(key)
    return this.brought.has(key) || holders.includes(cell.id) ? cell : { ...cell, id: holders[0] }
  }

  private writeEpisode({ cell: place, seed, repeat, result, error }: PackedEpisode): void {
    const { store, counts } = this
    const cell = this.cellFor(place, seed, repeat)
    const played = result && {
      ...packRecord(result),
      payoffs: result.payoffs,
      metrics: Object.fromEntries(this.header.metrics.map((name, i) => [name, result.metrics[i]])),
    }
    const outcome = played ?? (error === undefined ? undefined : { error })
    const save = (as: number): void => outcome && this.episodes.save(cell, seed, as, this.gameId, outcome)
    if (result?.source) {
      const isNew = addImported(
        store,
        cell,
        seed,
        { ...result.source, handovers: result.source.handovers ?? [] },
        save,
      )
      counts.slots += +isNew
      counts[isNew ? 'added' : 'skipped']++
      this.callsGo = null
      return
    }
    counts.slots += +addSlot(store, cell.id, seed, repeat)
    const key = episodeKey(cell.key, seed, repeat)
    const own = store.row<{ moves: string | null; messages: string | null; linked: number }>(
      `SELECT moves, messages, EXISTS (SELECT 1 FROM slots WHERE slots.episode_id = id AND cell_id = ?) AS linked
       FROM episodes LEFT JOIN records ON records.episode_id = id WHERE key = ?`,
      ...[cell.id, key],
    )
    if (played && own?.moves && (own.moves !== played.moves || own.messages !== (played.messages ?? null))) {
      throw new InputError(
        `This store has episode ${key} too, with other moves or messages, and cannot keep both. Import the pack into another store, with --db.`,
      )
    }
    const isNew = !own || (played !== undefined && own.moves === null)
    if (outcome) counts[isNew || !own.linked ? 'added' : 'skipped']++
    if (isNew) save(repeat)
    this.prepareCalls(episodePlace(cell.setupId, seed, repeat), isNew, played !== undefined)
  }

  /** Calls towards an unfinished episode give way to those of the finished one, and to no others. */
  private prepareCalls(place: CallPlace, isNew: boolean, isFinished: boolean): void {
    if (isNew && isFinished) deleteCalls(this.store, place)
    this.callsGo = isNew && (isFinished || !hasCalls(this.store, place)) ? place : null
  }
}

function writeAll(store: Store, header: PackHeader, entries: Iterable<PackEntry>, wanted?: string): Imported {
  const { id, taken } = sweepFor(store, header, wanted)
  const { name, notes, planned } = getSweep(store, id)
  const writer = new PackWriter(store, id, header, planned === 0)
  for (const entry of entries) writer.write(entry)
  const { slots, added, skipped } = writer.counts
  if (planned + slots > SWEEP_LIMITS.episodes)
    throw new InputError(
      `This would take ${quote(name)} past ${formatCount(SWEEP_LIMITS.episodes)} episodes. Choose another name.`,
    )
  setNotes(store, id, joinNotes(notes, header.notes))
  store.run('UPDATE sweeps SET planned = planned + ? WHERE id = ?', slots, id)
  if (slots + added > 0)
    store.run(
      'UPDATE sweeps SET revision = revision + 1 WHERE id = ? OR ?',
      id,
      +writer.episodes.replacedFailure,
    )
  dropEmptyCells(store, id)
  linkStoredEpisodes(store, id)
  return { name, added, skipped, taken }
}

/** All or nothing. It never changes an episode that the store has finished. */
export async function importPack(
  store: Store,
  path: string,
  { name, fileName = path }: { name?: string; fileName?: string } = {},
): Promise<Imported> {
  const spool = new Spool<PackEntry>()
  try {
    const header = await readPack(path, (entry, bytes) => spool.add(entry, bytes))
    return store.write(() => writeAll(store, header, spool.items(), name))
  } catch (error) {
    throw error instanceof InputError ? new InputError(error.problems, fileName) : error
  } finally {
    spool.close()
  }
}
