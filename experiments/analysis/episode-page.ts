import { bisector } from 'd3-array'
import { metricsOf, type Metric } from '../../engine/core/metrics'
import type { Axis, Level } from '../spec/axes'
import { STATUSES, UNPLAYED, type Cell, type Dataset, type EpisodeDetails } from '../store/dataset'
import { isSwept, type Filters } from './axes'
import { orderRows, type Ordering } from './episode-order'
import { levelOf, restrictAxes, selectCells } from './groups'

export interface PageRequest {
  filters: Filters
  ordering?: Ordering
  offset: number
  count: number
}

export interface ListedEpisode {
  /** Null while it is unplayed. */
  key: string | null
  status: (typeof STATUSES)[number]
  seed: number
  /** On the page's axes. */
  levels: Level[]
  metrics: Record<string, number | null>
  /** Why it failed. */
  error: string | null
}

export interface EpisodePage {
  total: number
  offset: number
  /** The agent, and whatever else varies among the selected episodes. */
  axes: Axis[]
  metrics: Metric[]
  episodes: ListedEpisode[]
}

interface Listing {
  request: string
  rows: Uint32Array
  axes: Axis[]
}

/** Scrolling asks for one page after another, of the same listing. */
const lastListing = new WeakMap<Dataset, Listing>()

function listingOf(data: Dataset, { filters, ordering }: PageRequest): Listing {
  const request = JSON.stringify([filters, ordering])
  if (lastListing.get(data)?.request !== request) {
    const axes = restrictAxes(data.axes, selectCells(data.cells, filters)).filter(
      (axis) => axis.name === 'agent' || (isSwept(axis) && axis.role !== 'rule option'),
    )
    lastListing.set(data, { request, axes, rows: orderRows(data, filters, ordering) })
  }
  return lastListing.get(data)!
}

const byEnd = bisector((cell: Cell) => cell.end)

/** `detailsOf` reads one played row, which for a page is far quicker than loading every metric's column. */
export function pageOfEpisodes(
  data: Dataset,
  request: PageRequest,
  detailsOf: (row: number) => EpisodeDetails,
): EpisodePage {
  const { rows, axes } = listingOf(data, request)
  const episodes = Array.from(
    rows.subarray(request.offset, request.offset + request.count),
    (row): ListedEpisode => {
      const cell = data.cells[byEnd.right(data.cells, row)]
      const played = data.status[row] !== UNPLAYED
      return {
        key: played ? data.episodeKey(row) : null,
        status: STATUSES[data.status[row]],
        seed: data.seeds[data.seedIndex[row]],
        levels: axes.map(({ name }) => levelOf(cell, name)),
        ...(played ? detailsOf(row) : { metrics: {}, error: null }),
      }
    },
  )
  return { total: rows.length, offset: request.offset, axes, metrics: metricsOf(data.family), episodes }
}
