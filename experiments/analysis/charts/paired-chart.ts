import type { LineSeriesOption, ScatterSeriesOption } from 'echarts'
import { TOLERANCE } from '../../../engine/input/numbers'
import { formatNumber } from '../../../engine/input/words'
import { digitsFor } from '../estimate'
import { directionOf } from '../metrics'
import { agentColour } from '../palette'
import type { PairedComparison, PairedGame } from '../views/paired'
import { figureOf, fit, label, legendOf, MARGIN, type Figure, type FigureStyle, type Mark } from './figure'
import { labelWidth, scaleOver, valueAxis } from './scales'

const BOTTOM = 48
const SIDE = { least: 240, usual: 440 }

/** A point for each game, on equal scales, so that the diagonal parts one side's wins from the other's. */
export function pairedChart({ a, b, games, metric }: PairedComparison, style: FigureStyle): Figure {
  const { ink, width } = style
  const values = games.flatMap((game) => [game.a, game.b])
  const [scale, digits] = [scaleOver(values), digitsFor(values)]
  const outcomeOf = (game: PairedGame): number =>
    Math.abs(game.a - game.b) <= TOLERANCE ? 0 : Math.sign(game.a - game.b) * directionOf(metric)
  const leads = metric.better ? 'better' : 'higher'
  const kinds = [
    { outcome: 1, name: `${a.label} ${leads}`, symbol: 'circle', colour: agentColour(a.agent, ink.dark) },
    { outcome: -1, name: `${b.label} ${leads}`, symbol: 'triangle', colour: agentColour(b.agent, ink.dark) },
    { outcome: 0, name: 'tie', symbol: 'diamond', colour: ink.axis },
  ]
  const markOf = (game: PairedGame): Mark => ({
    tip: [
      game.label,
      `${a.label}: ${formatNumber(game.a, digits)}`,
      `${b.label}: ${formatNumber(game.b, digits)}`,
    ],
    episodes: [game.episodeA, game.episodeB],
  })
  const crowded = games.length > 500
  const points = kinds.map(({ outcome, name, symbol, colour }): ScatterSeriesOption => ({
    type: 'scatter',
    name,
    symbol,
    symbolSize: crowded ? 6 : 9,
    progressive: 0,
    clip: false,
    itemStyle: { color: colour, opacity: crowded ? 0.55 : 0.8 },
    emphasis: { scale: 1.8 },
    data: games
      .filter((game) => outcomeOf(game) === outcome)
      .map((game) => ({ value: [game.a, game.b], ...markOf(game) })),
  }))
  const diagonal: LineSeriesOption = {
    type: 'line',
    silent: true,
    symbol: 'none',
    z: 1,
    lineStyle: { color: ink.axis, width: 1, type: 'dashed' },
    data: [scale.min, scale.max].map((end) => [end, end]),
  }

  const { legend, height: top } = legendOf(
    kinds.map(({ name }) => name),
    style,
  )
  const gutter = MARGIN + 18 + labelWidth(scale)
  const aim = style.height ? Math.max(SIDE.least, style.height - top - BOTTOM) : SIDE.usual
  const side = Math.min(aim, width - gutter - 2 * MARGIN)
  const left = Math.max(gutter, (width - side) / 2)
  const title = (series: string): string => fit(`${metric.label} of ${series}`, side + BOTTOM)
  const graphic = [
    label(ink, title(a.label), left + side / 2, top + side + BOTTOM - MARGIN),
    label(ink, title(b.label), left - gutter + MARGIN + 4, top + side / 2, { rotation: Math.PI / 2 }),
  ]
  const box = { left, top, width: side, height: side }
  const plot = { box, x: valueAxis(scale, ink), y: valueAxis(scale, ink), series: [...points, diagonal] }
  const around = { graphic, legend: { ...legend, itemWidth: 11, itemStyle: { opacity: 1 } } }
  return { ...figureOf(style, top + side + BOTTOM, [plot], around), dense: true }
}
