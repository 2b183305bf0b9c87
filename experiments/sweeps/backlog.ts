// Cuts a sweep's missing episodes into batches.
import { familyNamed } from '../../engine/families'
import type { GameSource, Review } from '../../engine/family'
import { sum } from '../../engine/numbers'
import { PythonRandom } from '../../engine/python-random'
import { cellsOf, countUnplayed, unplayedIn, type StoredCell } from '../store/cells'
import type { Store } from '../store/database'
import { gameByHash } from '../store/games'
import type { Batch } from './batch'

/** Long enough to dwarf the cost of sending it, and short enough that little is lost to a kill. */
const BATCH_SECONDS = 0.1
const BATCH_EPISODES = 1000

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
  jobs: Iterator<Job>
}

/** The cells that play the same games, and so share generating and solving them. */
interface Group {
  source: GameSource
  cells: StoredCell[]
  reviews: Review[]
  secondsPerEpisode: number[]
}

function makeGroup(store: Store, cells: StoredCell[]): Group {
  const { game, family } = cells[0].setup
  const source = 'generate' in game ? game : { file: gameByHash(store, game.hash)! }
  const reviews = cells.map(({ setup }) => familyNamed(family).review(setup, source))
  const shared = reviews.reduce((most, review) => Math.max(most, review.secondsPerGame), 0) / cells.length
  return {
    source,
    cells,
    reviews,
    secondsPerEpisode: reviews.map((review) => review.secondsPerEpisode + shared),
  }
}

function* jobsOf(store: Store, { source, cells, reviews, secondsPerEpisode }: Group): Iterable<Job> {
  const bySeed = new Map<number, Batch['games'][number]['episodes']>()
  cells.forEach((cell, setup) => {
    for (const { seed, repeat } of unplayedIn(store, cell.id)) {
      if (!bySeed.has(seed)) bySeed.set(seed, [])
      bySeed.get(seed)!.push({ setup, repeat })
    }
  })
  const setups = cells.map((cell) => cell.setup)
  const bytes = reviews.reduce((most, review) => Math.max(most, review.bytes), 0)
  const emptyJob = (): Job => ({
    batch: { source, setups, games: [] },
    cells,
    episodes: 0,
    seconds: 0,
    bytes,
  })
  let job = emptyJob()
  for (const [seed, episodes] of bySeed) {
    job.batch.games.push({ seed, episodes })
    job.episodes += episodes.length
    job.seconds += sum(episodes.map(({ setup }) => secondsPerEpisode[setup]))
    if (job.seconds < BATCH_SECONDS && job.episodes < BATCH_EPISODES) continue
    yield job
    job = emptyJob()
  }
  if (job.episodes > 0) yield job
}

export function backlogOf(store: Store, sweepId: number): Backlog {
  const unplayed = countUnplayed(store, sweepId)
  const byGame = new Map<string, StoredCell[]>()
  for (const cell of cellsOf(store, sweepId)) {
    if (!unplayed.has(cell.id)) continue
    const key = JSON.stringify(cell.setup.game)
    if (!byGame.has(key)) byGame.set(key, [])
    byGame.get(key)!.push(cell)
  }
  // Mixing cheap groups with dear ones keeps the estimate of time left steady, and fills every chart at once.
  const groups = new PythonRandom([0]).shuffled([...byGame.values()]).map((cells) => makeGroup(store, cells))
  function* jobs(): Iterator<Job> {
    for (const group of groups) yield* jobsOf(store, group)
  }
  return {
    episodes: sum([...unplayed.values()]),
    seconds: sum(
      groups.flatMap((group) =>
        group.cells.map((cell, i) => unplayed.get(cell.id)! * group.secondsPerEpisode[i]),
      ),
    ),
    jobs: jobs(),
  }
}
