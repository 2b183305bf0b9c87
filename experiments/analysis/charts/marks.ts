// The shapes that stand for a series and its figures. Positions are in pixels.
import type { CustomSeriesRenderItemReturn } from 'echarts'
import { color } from 'echarts/core'
import type { Series } from '../groups'
import { LACKING_SIGN } from './figure'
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
const PEN = { lineWidth: 1.25, lineJoin: 'round' } as const
const CAP = 3
const WIDEST_BOX = 36

/** The shape repeats what the colour says, for print and for colour-blind readers. Variants differ in the rest. */
export function lookOf(series: readonly Series[], place: number, colour: string): Look {
  const { agent } = series[place]
  const variant = series.slice(0, place).filter((other) => other.agent === agent).length
  const agents = [...new Set(series.map((one) => one.agent))]
  const { symbol, size } = SYMBOLS[(agents.indexOf(agent) + (variant >> 1)) % SYMBOLS.length]
  const hollow = variant % 2 === 1
  return { colour, size, symbol: hollow ? `empty${symbol}` : symbol, dash: DASHES[variant % DASHES.length] }
}

/** From a point out to a cap, and back. Each mark is one outline, which is much quicker to draw than its parts. */
const whisker = (x: number, from: number, to: number): number[][] => [
  [x, from],
  [x, to],
  [x - CAP, to],
  [x + CAP, to],
  [x, to],
  [x, from],
]

export const drawInterval = ([x, low]: number[], [, high]: number[], { colour }: Look): Shape => ({
  type: 'polyline',
  shape: { points: [[x - CAP, low], [x + CAP, low], ...whisker(x, low, high)] },
  style: { stroke: colour, fill: 'none', ...PEN },
})

export function drawBox(spread: Spread, at: (value: number) => number[], room: number, look: Look): Shape {
  const [[x, p5], [, q1], [, median], [, q3], [, p95]] = [
    spread.p5,
    spread.q1,
    spread.median,
    spread.q3,
    spread.p95,
  ].map(at)
  const half = Math.min(WIDEST_BOX, room * 0.8) / 2
  const [left, right] = [x - half, x + half]
  const points = [
    ...[
      [left, median],
      [right, median],
      [left, median],
      [left, q3],
    ],
    ...whisker(x, q3, p95),
    ...[
      [right, q3],
      [right, q1],
    ],
    ...whisker(x, q1, p5),
    [left, q1],
  ]
  const fill = color.modifyAlpha(look.colour, look.dash === 'solid' ? 0.3 : 0.06)
  return { type: 'polygon', shape: { points }, style: { fill, stroke: look.colour, ...PEN } }
}

/** Above and to the right of a mean, clear of its interval, and nearer to it than to the row above. */
export const drawLacking = ([x, y]: number[], colour: string): Part => ({
  type: 'text',
  x: x + 4,
  y: y - 6,
  style: { text: LACKING_SIGN, fill: colour, fontSize: 12, fontWeight: 'bold', verticalAlign: 'middle' },
})

/** A word at the foot of the panel, since a mark there would read as a value. */
export const drawFailure = ([x, y]: number[], { colour }: Look): Shape => ({
  type: 'text',
  x,
  y: y - 4,
  rotation: Math.PI / 2,
  style: { text: 'failed', fill: colour, fontSize: 11, verticalAlign: 'middle' },
})
