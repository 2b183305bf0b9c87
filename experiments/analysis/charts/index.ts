import { InputError } from '../../../engine/input/errors'
import { notesOf, titleOf } from '../captions'
import type { Claims } from '../claims'
import { isTabulation, type Tabulation } from '../frontier/views'
import { inkFor } from '../palette'
import type { Result } from '../question'
import type { BiasReport } from '../tournament/bias'
import { withCaption, type Figure, type FigureStyle } from './figure'
import { mapChart } from './map-chart'
import { pairedChart } from './paired-chart'
import { summaryChart } from './summary-chart'
import { leaderboardChart, matrixChart } from './tournament-charts'

export type Drawable = Exclude<Result, Claims | BiasReport | Tabulation>

export const isDrawable = (result: Result): result is Drawable =>
  result.view !== 'claims' && result.view !== 'bias' && !isTabulation(result)

/** For paper, whatever the window's theme. */
export const PRINT: FigureStyle = { width: 860, ink: inkFor(false) }

export const isEmpty = (result: Drawable): boolean =>
  'series' in result ? result.series.length === 0 : !result.applies

/** Throws an input error if there is nothing to draw, or too much. */
export function chartOf(result: Drawable, style: FigureStyle): Figure {
  if (isEmpty(result)) throw new InputError('No episode passes these filters. Loosen them.')
  if (result.view === 'leaderboard') return leaderboardChart(result, style)
  if (result.view === 'matrix') return matrixChart(result, style)
  if (result.view === 'map') return mapChart(result, style)
  return result.view === 'paired' ? pairedChart(result, style) : summaryChart(result, style)
}

/** The figure as it is exported: with its caption, on white. */
export const printedChart = (result: Drawable): Figure =>
  withCaption(chartOf(result, PRINT), PRINT.ink, titleOf(result), notesOf(result))
