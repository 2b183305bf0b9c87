// Imports a pack. It is written in one transaction, each part as soon as it has been checked.
import { InputError } from '../../../engine/input/errors'
import { MAX_NOTES } from '../../../engine/input/limits'
import type { Imported } from '../../../engine/input/pack-file'
import { formatCount, quote, shorten } from '../../../engine/input/words'
import { episodeKey, setupKey } from '../../formats/keys'
import { SWEEP_LIMITS } from '../../spec/spec'
import { deleteCalls, episodePlace, hasCalls, insertCall, setupHasCalls, type CallPlace } from '../calls'
import { addSlot, cellsHolding, dropEmptyCells, linkStoredEpisodes, saveCell, type CellKey } from '../cells'
import type { Store } from '../database'
import { EpisodeWriter, type ResultRow } from '../episodes'
import { saveGame } from '../games'
import { addImported } from '../imports'
import { createSweep, getSweep, recordSpec, setNotes, sweepIdNamed } from '../sweeps'
import type { CheckedEpisode, PackEntry } from './checker'
import { MeasureImport } from './measures'
import { readPack, type PackPart } from './reader'
import type { PackHeader, PackLines } from './schema'
import type { Helpers } from './stretch'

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
  /** The setups that have calls in the store. */
  private readonly called = new Set<number>()
  private gameId: number | undefined
  private last: CheckedEpisode | undefined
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
    else if ('cell' in entry) this.writeCell(entry.cell)
    else if (this.callsGo) {
      insertCall(store, this.callsGo, entry.call)
      this.called.add(this.cells[this.last!.cell].setupId)
    }
  }

  private writeCell({ setup, axes }: PackLines['cell']): void {
    const cell = saveCell(this.store, this.sweepId, setupKey(setup), setup, axes)
    this.cells.push(cell)
    if (setupHasCalls(this.store, cell.setupId)) this.called.add(cell.setupId)
  }

  /** An imported episode can have another repeat number here than in the pack. */
  private idOf({ key, source }: CheckedEpisode): number {
    const { store } = this
    return source
      ? store.value('SELECT episode_id FROM imports WHERE fingerprint = ?', source.fingerprint)!
      : store.value('SELECT id FROM episodes WHERE key = ?', key)!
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

  private writeEpisode(episode: CheckedEpisode): void {
    const { store, counts, episodes, gameId } = this
    const { seed, repeat, source, outcome } = episode
    const cell = this.cellFor(episode.cell, seed, repeat)
    const result = outcome && Object.assign(outcome, { names: this.header.metrics })
    if (source) {
      const save = (as: number): void =>
        episodes.saveRow(cell, { key: episodeKey(cell.key, seed, as), seed, repeat: as }, gameId, result!)
      const isNew = addImported(store, cell, seed, { ...source, handovers: source.handovers ?? [] }, save)
      counts.slots += +isNew
      counts[isNew ? 'added' : 'skipped']++
      this.callsGo = null
      return
    }
    const id = result && episodes.insert(cell, episode, gameId, result)
    const isNewSlot = addSlot(store, cell.id, seed, repeat, id)
    counts.slots += +isNewSlot
    if (id !== undefined) {
      counts.added++
      if (!isNewSlot || !this.isNewSweep) episodes.link(cell, episode, id)
    }
    this.prepareCalls(cell, episode, id !== undefined || this.reconcile(cell, episode, result))
  }

  /** For an episode that is unplayed in the pack, or that the store has too. False if the store's own stays. */
  private reconcile(cell: CellKey, episode: CheckedEpisode, result: ResultRow | undefined): boolean {
    const own = this.store.row<{ moves: string | null; messages: string | null; linked: number }>(
      `SELECT moves, messages, EXISTS (SELECT 1 FROM slots WHERE slots.episode_id = id AND cell_id = ?) AS linked
       FROM episodes LEFT JOIN records ON records.episode_id = id WHERE key = ?`,
      ...[cell.id, episode.key],
    )
    if (!own || !result) return !own
    const played = 'error' in result ? undefined : result
    if (played && own.moves && (own.moves !== played.moves || own.messages !== (played.messages ?? null))) {
      throw new InputError(
        `This store has episode ${episode.key} too, with other moves or messages, and cannot keep both. Import the pack into another store, with --db.`,
      )
    }
    const mends = played !== undefined && own.moves === null
    this.counts[mends || !own.linked ? 'added' : 'skipped']++
    if (mends) this.episodes.saveRow(cell, episode, this.gameId, played)
    return mends
  }

  /** Calls towards an unfinished episode give way to those of the finished one, and to no others. */
  private prepareCalls(
    { setupId }: CellKey,
    { seed, repeat, outcome }: CheckedEpisode,
    isNew: boolean,
  ): void {
    const place = episodePlace(setupId, seed, repeat)
    this.callsGo = isNew ? place : null
    if (!isNew || !this.called.has(setupId)) return
    if (outcome && 'moves' in outcome) deleteCalls(this.store, place)
    else if (hasCalls(this.store, place)) this.callsGo = null
  }
}

async function writeAll(
  store: Store,
  { header, entries }: PackPart,
  rest: AsyncIterable<PackPart>,
  wanted?: string,
): Promise<Imported> {
  const { id, taken } = sweepFor(store, header, wanted)
  const { name, notes, planned } = getSweep(store, id)
  const writer = new PackWriter(store, id, header, planned === 0)
  for (const entry of entries.splice(0)) writer.write(entry)
  for await (const part of rest) for (const entry of part.entries) writer.write(entry)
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
  { name, fileName = path, helpers }: { name?: string; fileName?: string; helpers?: Helpers } = {},
): Promise<Imported> {
  const parts = readPack(path, helpers)
  try {
    const first = (await parts.next()).value as PackPart
    return await store.writeMuch(() => writeAll(store, first, parts, name))
  } catch (error) {
    throw error instanceof InputError ? new InputError(error.problems, fileName) : error
  } finally {
    await parts.return(undefined)
    await helpers?.close()
  }
}
