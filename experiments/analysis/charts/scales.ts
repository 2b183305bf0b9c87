import { extent, max, min, pairs, tickStep } from 'd3-array'
import type { XAXisComponentOption, YAXisComponentOption } from 'echarts'
import { range, TOLERANCE } from '../../../engine/input/numbers'
import type { Level } from '../../spec/axes'
import type { Ink } from '../palette'
import { fit, FONT_SIZE, LETTER_WIDTH } from './figure'

export interface Scale {
  min: number
  max: number
  interval: number
}

type EitherAxis = XAXisComponentOption & YAXisComponentOption

const TICKS = 5
/** In steps between ticks. */
const NEAR = 0.3
const CLEARANCE = 0.1

const TICK = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 10 })

export const formatTick = (value: number): string => TICK.format(value).replace('-', '−')

const tidy = (value: number): number => Number(value.toPrecision(12)) || 0

/** The next tick if that is near, and otherwise just past the value, since a whole step can be a fifth of a panel. */
function endAbove(value: number, interval: number): number {
  const tick = Math.ceil(value / interval - TOLERANCE) * interval
  return tidy(tick - value <= interval * NEAR ? tick : value + interval * CLEARANCE)
}

/** Ends that hold all the values, with round ticks between. Zero is included unless that would flatten them. */
export function scaleOver(values: readonly number[]): Scale {
  let [least = 0, most = 0] = extent(values)
  if (most - least <= TOLERANCE * Math.max(1, Math.abs(most)))
    [least, most] = Math.abs(most) <= TOLERANCE ? [0, 1] : [Math.min(0, least), Math.max(0, most)]
  if (least > 0 && least < most / 2) least = 0
  if (most < 0 && most > least / 2) most = 0
  const interval = tickStep(least, most, TICKS)
  return { min: tidy(-endAbove(-least, interval)), max: endAbove(most, interval), interval }
}

function ticksOf({ min, max, interval }: Scale): number[] {
  const first = Math.ceil(min / interval - TOLERANCE)
  return range(Math.floor(max / interval + TOLERANCE) - first + 1).map((i) => tidy((first + i) * interval))
}

/** The room that a scale's labels need beside it. */
export const labelWidth = (scale: Scale): number =>
  LETTER_WIDTH * max(ticksOf(scale), (tick) => formatTick(tick).length)! + 10

export function valueAxis(scale: Scale, ink: Ink, labelled = true): EitherAxis {
  return {
    type: 'value',
    ...scale,
    axisLine: { show: false, onZero: false },
    axisTick: { show: false, customValues: ticksOf(scale) },
    axisLabel: {
      show: labelled,
      color: ink.muted,
      fontSize: FONT_SIZE - 1,
      formatter: formatTick,
      customValues: ticksOf(scale),
    },
    splitLine: { lineStyle: { color: ink.grid } },
  }
}

/** Every name is written out, cut to about `room` pixels. */
export const nameAxis = (names: string[], room: number, ink: Ink, lettering: object = {}): EitherAxis => ({
  type: 'category',
  data: names,
  axisLine: { show: false },
  axisTick: { show: false },
  axisLabel: {
    interval: 0,
    color: ink.text,
    fontSize: FONT_SIZE,
    formatter: (name: string) => fit(name, room),
    ...lettering,
  },
})

export interface Placing {
  /** In slots: neighbours are at least 1 apart. */
  positions: number[]
  /** The levels are numbers, so that a line between them means something. */
  numeric: boolean
}

/** Numbers are drawn to scale unless that would crowd some of them. Anything else is evenly spaced. */
export function placeLevels(levels: readonly Level[]): Placing {
  const numbers = levels.filter((level) => typeof level === 'number')
  const numeric = numbers.length > 1 && numbers.length === levels.filter((level) => level !== null).length
  const gaps = pairs(numbers, (a, b) => b - a)
  const toScale = numeric && numbers.length === levels.length && max(gaps)! <= 4 * min(gaps)!
  return {
    numeric,
    positions: toScale ? numbers.map((n) => (n - numbers[0]) / min(gaps)!) : range(levels.length),
  }
}
