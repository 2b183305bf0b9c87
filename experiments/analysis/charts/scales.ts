import { extent, max, min, nice, pairs, tickStep } from 'd3-array'
import type { XAXisComponentOption, YAXisComponentOption } from 'echarts'
import { range, TOLERANCE } from '../../../engine/numbers'
import type { Level } from '../axes'
import type { Ink } from '../palette'
import { FONT_SIZE, LETTER_WIDTH } from './figure'

export interface Scale {
  min: number
  max: number
  interval: number
}

const TICKS = 5

export const formatTick = (value: number): string =>
  value.toLocaleString('en-US', { maximumSignificantDigits: 10 }).replace('-', '−')

/** Round ends that hold all the values. Zero is included unless that would flatten them. */
export function scaleOver(values: readonly number[]): Scale {
  let [least = 0, most = 0] = extent(values)
  if (least === most) [least, most] = least === 0 ? [0, 1] : [Math.min(0, least), Math.max(0, most)]
  if (least > 0 && least < most / 2) least = 0
  if (most < 0 && most > least / 2) most = 0
  const [low, high] = nice(least, most, TICKS)
  const interval = tickStep(low, high, TICKS)
  // An interval that dips just below zero should not cost the chart a whole step.
  const dips = least < 0 && least > -interval / 4 && most > interval
  return { min: dips ? -interval / 4 : low, max: high, interval }
}

function ticksOf({ min, max, interval }: Scale): number[] {
  const first = Math.ceil(min / interval - TOLERANCE)
  return range(Math.floor(max / interval + TOLERANCE) - first + 1).map((i) =>
    Number(((first + i) * interval).toPrecision(12)),
  )
}

/** The room that a scale's labels need beside it. */
export const labelWidth = (scale: Scale): number =>
  LETTER_WIDTH * max(ticksOf(scale), (tick) => formatTick(tick).length)! + 10

export function valueAxis(
  scale: Scale,
  ink: Ink,
  labelled = true,
): XAXisComponentOption & YAXisComponentOption {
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
