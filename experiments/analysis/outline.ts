import type { Contest } from '../../engine/core/contest'
import type { Headline } from '../../engine/core/family'
import { metricsOf, type Metric } from '../../engine/core/metrics'
import type { Axis } from '../spec/axes'
import type { Dataset } from '../store/dataset'
import { isSwept } from './axes'
import { tabulatedViews } from './frontier'
import { groupCells, restrictAxes, selectCells } from './groups'
import type { View } from './question'
import type { Breakdown } from './summary'
import { TOURNAMENT_VIEWS } from './tournament/views'

/** What can be asked of a dataset. */
export interface Outline {
  /** The first is the one to open with. */
  views: View[]
  metrics: Metric[]
  contest?: Contest
  axes: Axis[]
  /** The family's opening charts, fitted to the axes that vary. There is at least one. */
  headlines: Breakdown[]
}

const READABLE_LEVELS = { x: 24, facet: 6 }

function fitHeadline(data: Dataset, { metric, x, facets, filters }: Headline): Breakdown {
  const usable = restrictAxes(data.axes, selectCells(data.cells, filters)).filter(
    (axis) => isSwept(axis) && axis.levels.length <= READABLE_LEVELS.x,
  )
  const named = [x, ...facets].flatMap((name) => usable.find((axis) => axis.name === name) ?? [])
  const others = usable.filter(({ role }) => role === 'game' || role === 'name')
  const [across, ...panels] = named.length > 0 ? named : others.slice(0, 1)
  const by = across ? [across, ...panels.filter(({ levels }) => levels.length <= READABLE_LEVELS.facet)] : []
  return { metric, by: by.map(({ name }) => name), filters }
}

/** Games that lack a chart's axes, such as files beside generated games, would be pooled there as "none". */
function setStrangersApart(data: Dataset, headline: Headline): Breakdown[] {
  const fitted = fitHeadline(data, headline)
  const games = groupCells(
    selectCells(data.cells, headline.filters),
    data.axes.filter(({ name }) => name === 'game'),
  )
  const strangers = games.filter(({ cells }) =>
    cells.every(({ axes }) => fitted.by.every((name) => !(name in axes))),
  )
  if (strangers.length === 0 || strangers.length === games.length) return [fitted]
  return [games.filter((game) => !strangers.includes(game)), strangers].map((part) =>
    fitHeadline(data, {
      ...headline,
      filters: { ...headline.filters, game: part.map(({ levels }) => String(levels.game)) },
    }),
  )
}

export function outlineOf(data: Dataset): Outline {
  const metrics = metricsOf(data.family)
  const given = data.family.headlines(data.cells.map((cell) => cell.axes))
  const headlines = given.length > 0 ? given : [{ metric: metrics[0].name, x: '', facets: [], filters: {} }]
  const { contest, claims } = data.family
  const views: View[] = [
    ...(contest ? TOURNAMENT_VIEWS : []),
    'means',
    'distribution',
    'map',
    'paired',
    ...tabulatedViews(data),
  ]
  if (claims.length > 0) views.push('claims')
  return {
    views,
    metrics,
    contest,
    axes: data.axes,
    headlines: headlines.flatMap((headline) => setStrangersApart(data, headline)),
  }
}

/** A metric that has no headline of its own borrows the first one's axes. */
export const headlineFor = (headlines: readonly Breakdown[], metric: string): Breakdown =>
  headlines.find((headline) => headline.metric === metric) ?? { ...headlines[0], metric, filters: {} }

/** The coarser view of a chart: its two facets, or all its axes if it has no more than two. */
export const regimesOf = ({ by, ...rest }: Breakdown): Breakdown => ({ ...rest, by: by.slice(-2) })
