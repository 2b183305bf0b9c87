// Reads a pack, and shares its checking among threads. Nearly all of a large pack is a run of games and episodes, which
// declare nothing for later lines but the game in hand. That run is cut into stretches, each from one episode's line,
// and each goes to a helper with a bookmark. The lines before the run are checked here. So is everything from the first
// line that does not belong in it, which in a pack that Parley wrote is the last. Entries and faults come in the order
// of the lines, whoever checked them.
import { damaged, readPackLines } from '../../formats/pack'
import { PackChecker, type Bookmark, type PackEntry } from './checker'
import type { PackHeader } from './schema'
import { entriesOf, type Checked, type Helpers } from './stretch'

export interface PackPart {
  header: PackHeader
  entries: PackEntry[]
}

/** The bytes of lines whose entries may be held back. */
const SMALL_PACK = 1 << 21
/** Helpers take a while to start, so a pack that is no longer than this many stretches has none. */
const STRETCHES_ALONE = 8
/** For each helper, so that it still has work while the store is busy with some pages. */
const STRETCHES_AHEAD = 6
/** A stretch that finds no episode to end at must not fill the memory. */
const LONGEST_STRETCH = 1 << 25

const RUN_OPENINGS = ['episode', 'game', 'call', 'measured'].map((kind) => Buffer.from(`{"${kind}":`))
const [EPISODE, GAME] = RUN_OPENINGS

/** A line has one key, so one that opens in this way is of this kind, or else will be refused. */
const openingOf = (line: Buffer): Buffer | undefined =>
  RUN_OPENINGS.find((opening) => opening.every((byte, at) => line[at] === byte))

/** Gives a fault as the last item. */
async function* orFault<Item>(items: AsyncIterable<Item>): AsyncGenerator<Item | Error> {
  try {
    yield* items
  } catch (error) {
    yield error as Error
  }
}

class PackReader {
  private checker: PackChecker | undefined
  private bytesRead = 0
  /** Present within the run: the stretch that is being gathered, and how far it has come. */
  private open: { from: Bookmark; to: Bookmark; lines: Buffer[]; bytes: number } | undefined
  private readonly underWay: Promise<Checked>[] = []

  constructor(private helpers: Helpers | undefined) {}

  async *parts(path: string): AsyncGenerator<PackPart> {
    const here: PackEntry[] = []
    for await (const lines of orFault(readPackLines(path))) {
      // A fault in a line that has been read comes before one in reading further.
      if (lines instanceof Error) {
        yield* this.endRun()
        throw lines
      }
      for (const line of lines) {
        if (this.gather(line)) continue
        if (this.open) {
          yield this.partOf(here.splice(0))
          yield* this.endRun()
        }
        here.push(...this.checkHere(line))
      }
      if (this.open || this.bytesRead >= SMALL_PACK) yield this.partOf(here.splice(0))
      while (this.underWay.length > STRETCHES_AHEAD * (this.helpers?.capacity ?? 0))
        yield await this.nextChecked()
    }
    yield* this.endRun()
    if (!this.checker?.ended) throw damaged()
    yield this.partOf(here)
  }

  /** Whatever is left is then checked here. */
  private async *endRun(): AsyncGenerator<PackPart> {
    const { open } = this
    this.open = this.helpers = undefined
    while (this.underWay.length > 0) yield await this.nextChecked()
    if (!open) return
    this.checker!.skipTo(open.from)
    yield this.partOf(open.lines.flatMap((line) => this.checkHere(line)))
  }

  private checkHere(line: Buffer): PackEntry[] {
    const entry = this.checker?.check(line)
    this.checker ??= PackChecker.forHeader(line)
    this.bytesRead += line.length
    return entry ? [entry] : []
  }

  /** False if the line is not one of the run. */
  private gather(line: Buffer): boolean {
    const { checker, helpers } = this
    if (!helpers || !checker || checker.ended) return false
    const opening = openingOf(line)
    if (opening === EPISODE && this.open && this.open.bytes >= helpers.stretchBytes) {
      const { from, to, lines } = this.open
      this.underWay.push(helpers.check(checker.declared, { from, lines: Buffer.concat(lines) }))
      this.begin(to)
    } else if (opening === EPISODE && !this.open && this.bytesRead >= STRETCHES_ALONE * helpers.stretchBytes)
      this.begin(checker.bookmark)
    const { open } = this
    if (!open || !opening || open.bytes > LONGEST_STRETCH) return false
    open.lines.push(line)
    open.bytes += line.length
    open.to.lines++
    if (opening === EPISODE) open.to.episodes++
    else if (opening === GAME) open.to.gameLine = line
    return true
  }

  private begin({ gameLine, ...counts }: Bookmark): void {
    // A copy, or all the bytes that were read along with the line would go to the helper too.
    const from = { ...counts, gameLine: gameLine && new Uint8Array(gameLine) }
    this.open = { from, to: { ...from }, lines: [], bytes: 0 }
  }

  private async nextChecked(): Promise<PackPart> {
    return this.partOf(entriesOf(await this.underWay.shift()!))
  }

  private partOf(entries: PackEntry[]): PackPart {
    return { header: this.checker!.declared.header, entries }
  }
}

/**
 * There is at least one part, and a small pack has been checked whole before it comes. A larger one can still be
 * refused after some parts, and nothing of them may then be kept.
 */
export const readPack = (path: string, helpers?: Helpers): AsyncGenerator<PackPart> =>
  new PackReader(helpers).parts(path)
