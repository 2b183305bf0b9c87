// Cuts a sweep's missing episodes into batches.
import { uniqBy } from 'es-toolkit'
import { agentsOf, type GameSource, type Setup } from '../../engine/core/episode'
import { isAsked, reviewOf } from '../../engine/core/external'
import type { Review } from '../../engine/core/family'
import { PythonRandom } from '../../engine/core/random/python-random'
import { familyNamed } from '../../engine/games'
import { sum } from '../../engine/input/numbers'
import { cellsOf, countUnplayed, unplayedIn, type StoredCell } from '../store/cells'
import type { Store } from '../store/database'
import { gameByHash } from '../store/games'
import type { Batch } from './batch'

/** Long enough to dwarf the cost of sending it, and short enough that little is lost to a kill. */
const BATCH_SECONDS = { computed: 0.1, hosted: 0.1, queued: 0.3 }
const BATCH_EPISODES = 1000
const SPLIT_FACTOR = 5

export interface Job {
  batch: Batch
  /** The cell behind each of the batch's setups. */
  cells: StoredCell[]
  episodes: number
  /** Its share of the backlog's `seconds`. */
  seconds: number
  bytes: number
}

export interface Backlog {
  episodes: number
  /** A rough figure, for one core. */
  seconds: number
  /** Those that only compute, here or through a queue, and those that wait on models or programs. */
  computed: Lane
  queued: Lane
  hosted: Lane
}

type LaneName = 'computed' | 'queued' | 'hosted'

export interface Lane {
  episodes: number
  setups: Setup[]
  jobs: Iterator<Job>
}

/** The cells that play the same games, and so share generating and solving them. */
interface Group {
  source: GameSource
  cells: StoredCell[]
  reviews: Review[]
  secondsPerGame: number
  /** By cell, with its share of `secondsPerGame`. */
  secondsPerEpisode: number[]
}

const isHosted = ({ setup }: StoredCell): boolean => agentsOf(setup).some(isAsked)

function makeGroup(store: Store, cells: StoredCell[]): Group {
  const { game, family } = cells[0].setup
  const source = 'generate' in game ? game : { file: gameByHash(store, game.hash)! }
  const reviews = cells.map(({ setup }) => reviewOf(familyNamed(family), setup, source))
  const secondsPerGame = reviews.reduce((most, review) => Math.max(most, review.secondsPerGame), 0)
  return {
    source,
    cells,
    reviews,
    secondsPerGame,
    secondsPerEpisode: reviews.map((review) => review.secondsPerEpisode + secondsPerGame / cells.length),
  }
}

/** The missing episodes by seed. `cell` is a place in the group. */
function unplayedBySeed(store: Store, { cells }: Group): Map<number, { cell: number; repeat: number }[]> {
  const bySeed = new Map<number, { cell: number; repeat: number }[]>()
  cells.forEach((stored, cell) => {
    for (const { seed, repeat } of unplayedIn(store, stored)) {
      if (!bySeed.has(seed)) bySeed.set(seed, [])
      bySeed.get(seed)!.push({ cell, repeat })
    }
  })
  return bySeed
}

function* jobsOf(store: Store, group: Group, batchSeconds: number): Iterable<Job> {
  const { source, cells, reviews, secondsPerGame, secondsPerEpisode } = group
  const emptyJob = (): Job => ({
    batch: { source, setups: [], games: [] },
    cells: [],
    episodes: 0,
    seconds: 0,
    bytes: 0,
  })
  // A game is split between batches only where its episodes dwarf the work that each would then repeat.
  const splitAfter = SPLIT_FACTOR * Math.max(batchSeconds, secondsPerGame)
  // An episode that waits is a job of its own, so that it holds up no other.
  const singly = isHosted(cells[0])
  let job = emptyJob()
  for (const [seed, episodes] of unplayedBySeed(store, group)) {
    for (const [index, { cell, repeat }] of episodes.entries()) {
      const { setups, games } = job.batch
      let setup = job.cells.indexOf(cells[cell])
      if (setup < 0) {
        setup = job.cells.push(cells[cell]) - 1
        setups.push(cells[cell].setup)
      }
      if (games.at(-1)?.seed !== seed) games.push({ seed, episodes: [] })
      games.at(-1)!.episodes.push({ setup, repeat })
      job.episodes++
      job.seconds += secondsPerEpisode[cell]
      job.bytes = Math.max(job.bytes, reviews[cell].bytes)
      const isFull =
        index === episodes.length - 1
          ? job.seconds >= batchSeconds || job.episodes >= BATCH_EPISODES
          : job.seconds >= splitAfter
      if (!isFull && !singly) continue
      yield job
      job = emptyJob()
    }
  }
  if (job.episodes > 0) yield job
}

export function backlogOf(store: Store, sweepId: number, hasQueue = false): Backlog {
  const laneOf = (cell: StoredCell): LaneName => {
    if (isHosted(cell)) return 'hosted'
    // A lens file is code, which never travels.
    return hasQueue && !agentsOf(cell.setup).some(({ outside }) => outside) ? 'queued' : 'computed'
  }
  // One cell stands for all of its setup, so that an episode under two labels is played once.
  const distinct = uniqBy(cellsOf(store, sweepId), ({ setupId }) => setupId)
  const unplayed = new Map(distinct.map((cell) => [cell.id, countUnplayed(store, cell)]))
  const byGame = new Map<string, StoredCell[]>()
  for (const cell of distinct) {
    if (unplayed.get(cell.id) === 0) continue
    const key = JSON.stringify(cell.setup.game) + laneOf(cell)
    if (!byGame.has(key)) byGame.set(key, [])
    byGame.get(key)!.push(cell)
  }
  // Mixing cheap groups with dear ones keeps the estimate of time left steady, and fills every chart at once.
  const groups = new PythonRandom([0]).shuffled([...byGame.values()]).map((cells) => makeGroup(store, cells))
  function* jobs(some: Group[], batchSeconds: number): Iterator<Job> {
    for (const group of some) yield* jobsOf(store, group, batchSeconds)
  }
  const lane = (name: LaneName): Lane => {
    const some = groups.filter(({ cells }) => laneOf(cells[0]) === name)
    const cells = some.flatMap((group) => group.cells)
    return {
      episodes: sum(cells.map(({ id }) => unplayed.get(id)!)),
      setups: cells.map(({ setup }) => setup),
      jobs: jobs(some, BATCH_SECONDS[name]),
    }
  }
  return {
    episodes: sum([...unplayed.values()]),
    seconds: sum(
      groups.flatMap((group) =>
        group.cells.map((cell, i) => unplayed.get(cell.id)! * group.secondsPerEpisode[i]),
      ),
    ),
    computed: lane('computed'),
    queued: lane('queued'),
    hosted: lane('hosted'),
  }
}
