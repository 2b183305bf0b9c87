// The shapes that stand for a series and its figures. Positions are in pixels.
import type { CustomSeriesRenderItemReturn } from 'echarts'
import { color } from 'echarts/core'
import type { Series } from '../groups'
import type { Spread } from '../summary'

type Shape = NonNullable<CustomSeriesRenderItemReturn>
export type Part = Extract<Shape, { type: 'group' }>['children'][number]

export interface Look {
  colour: string
  symbol: string
  size: number
  dash: 'solid' | number[]
}

const SYMBOLS = [
  { symbol: 'circle', size: 8 },
  { symbol: 'triangle', size: 9 },
  { symbol: 'rect', size: 7.5 },
  { symbol: 'diamond', size: 10 },
  { symbol: 'path://M0 0H10L5 9Z', size: 9 },
  { symbol: 'path://M3 0H7V3H10V7H7V10H3V7H0V3H3Z', size: 9 },
]
const DASHES: Look['dash'][] = ['solid', [6, 3], [2, 2], [8, 3, 2, 3]]
const CAP = 3
const WIDEST_BOX = 36

/** The shape repeats what the colour says, for print and for colour-blind readers. Variants differ in the rest. */
export function lookOf(series: readonly Series[], place: number, colour: string): Look {
  const { agent } = series[place]
  const variant = series.slice(0, place).filter((other) => other.agent === agent).length
  const agents = [...new Set(series.map((one) => one.agent))]
  const { symbol, size } = SYMBOLS[(agents.indexOf(agent) + (variant >> 1) * agents.length) % SYMBOLS.length]
  const hollow = variant % 2 === 1
  return { colour, size, symbol: hollow ? `empty${symbol}` : symbol, dash: DASHES[variant % DASHES.length] }
}

const stroke = (
  x1: number,
  y1: number,
  x2: number,
  y2: number,
  { colour }: Look,
  lineWidth = 1.25,
): Part => ({
  type: 'line',
  shape: { x1, y1, x2, y2 },
  style: { stroke: colour, lineWidth },
})

const whisker = ([x, from]: number[], [, to]: number[], look: Look): Part[] => [
  stroke(x, from, x, to, look),
  stroke(x - CAP, to, x + CAP, to, look),
]

export const drawInterval = ([x, low]: number[], high: number[], look: Look): Shape => ({
  type: 'group',
  children: [stroke(x - CAP, low, x + CAP, low, look), ...whisker([x, low], high, look)],
})

export function drawBox(spread: Spread, at: (value: number) => number[], room: number, look: Look): Shape {
  const width = Math.min(WIDEST_BOX, room * 0.8)
  const [[x, bottom], [, top], [, median]] = [spread.q1, spread.q3, spread.median].map(at)
  const fill = color.modifyAlpha(look.colour, look.dash === 'solid' ? 0.3 : 0.06)
  return {
    type: 'group',
    children: [
      ...whisker([x, bottom], at(spread.p5), look),
      ...whisker([x, top], at(spread.p95), look),
      {
        type: 'rect',
        shape: { x: x - width / 2, y: top, width, height: bottom - top },
        style: { fill, stroke: look.colour, lineWidth: 1.25 },
      },
      stroke(x - width / 2, median, x + width / 2, median, look, 2),
    ],
  }
}

/** A word at the foot of the panel, since a mark there would read as a value. */
export const drawFailure = ([x, y]: number[], { colour }: Look): Shape => ({
  ...{ type: 'text', x, y: y - 4, rotation: Math.PI / 2 },
  style: { text: 'failed', fill: colour, fontSize: 11, verticalAlign: 'middle' },
})
