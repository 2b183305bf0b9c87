// The leaderboard and the head-to-head matrix, with a panel for each game.
import { extent, max } from 'd3-array'
import type { CustomSeriesOption, YAXisComponentOption } from 'echarts'
import { color } from 'echarts/core'
import { ITSELF } from '../../../engine/core/seating'
import { formatCount, formatNumber } from '../../../engine/input/words'
import { digitsFor, formatEstimate } from '../estimate'
import { kindOf } from '../groups'
import { agentColour, seriesColour, type Ink } from '../palette'
import type { HeadToHead } from '../views/head-to-head'
import type { Leaderboard } from '../views/leaderboard'
import {
  baseOption,
  fit,
  FONT_SIZE,
  label,
  LETTER_WIDTH,
  MARGIN,
  refuseToDraw,
  type Figure,
  type FigureStyle,
} from './figure'
import { scaleOver, valueAxis } from './scales'

const MOST = { panels: 24, agents: 30 }
const HEADING = 28
const NAMES = 130

interface Box {
  left: number
  top: number
  width: number
  height: number
}

/** Panels side by side while each keeps `least` pixels. Each has a heading above, names to its left and `foot` below. */
function layOut(
  names: string[][],
  { width }: FigureStyle,
  { least, row, foot }: Record<'least' | 'row' | 'foot', number>,
): { boxes: Box[]; gutter: number; height: number } {
  const rows = max(names, ({ length }) => length)!
  refuseToDraw(names.length, MOST.panels, 'panels')
  refuseToDraw(rows, MOST.agents, 'agents')
  const most = Math.max(1, Math.floor(width / least))
  const columns = Math.ceil(names.length / Math.ceil(names.length / most))
  const gutter = Math.min(NAMES, LETTER_WIDTH * max(names.flat(), ({ length }) => length)!) + 2 * MARGIN
  const tall = HEADING + rows * row + foot
  const boxes = names.map(({ length }, place) => ({
    left: ((place % columns) * width) / columns + gutter,
    top: Math.floor(place / columns) * tall + HEADING,
    width: Math.min(720, width / columns) - gutter - 2 * MARGIN,
    height: length * row,
  }))
  return { boxes, gutter, height: Math.ceil(names.length / columns) * tall }
}

const nameAxis = (
  names: string[],
  gridIndex: number,
  ink: Ink,
): YAXisComponentOption & { type: 'category' } => ({
  ...{ type: 'category', gridIndex, inverse: true, data: names },
  axisLine: { show: false },
  axisTick: { show: false },
  axisLabel: { interval: 0, color: ink.text, fontSize: FONT_SIZE, formatter: (name) => fit(name, NAMES) },
})

const heading = (
  text: string,
  { left, top, width }: Box,
  gutter: number,
  ink: Ink,
): Figure['option']['graphic'][0] =>
  label(ink, fit(text, width + gutter - MARGIN), left - gutter + MARGIN, top - HEADING / 2, {
    align: 'left',
    bold: true,
  })

export function leaderboardChart({ boards }: Leaderboard, style: FigureStyle): Figure {
  const { ink, width } = style
  const names = boards.map(({ standings }) => standings.map(({ agent }) => agent))
  const { boxes, gutter, height } = layOut(names, style, { least: 360, row: 21, foot: 36 })
  const series = boards.map(({ standings, levels, metric }, index): CustomSeriesOption => {
    const digits = digitsFor(standings.map(({ mean }) => mean))
    return {
      ...{ type: 'custom', xAxisIndex: index, yAxisIndex: index },
      data: standings.map((own, place) => ({
        value: [own.mean ?? 0, place],
        levels: { ...levels, agent: kindOf(own.agent) },
        tip: [own.agent, `${metric.label}: ${formatEstimate(own, digits)}`, `n = ${formatCount(own.n)}`],
      })),
      renderItem({ dataIndex }, api) {
        const { agent, mean, low, high } = standings[dataIndex]
        if (mean === null) return null
        const colour = agentColour(kindOf(agent), ink.dark)
        const [[cx, cy], [x1], [x2]] = [mean, low ?? mean, high ?? mean].map((value) =>
          api.coord([value, dataIndex]),
        )
        return {
          type: 'group',
          children: [
            { type: 'line', shape: { x1, x2, y1: cy, y2: cy }, style: { stroke: colour, lineWidth: 2 } },
            { type: 'circle', shape: { cx, cy, r: 4 }, style: { fill: colour } },
          ],
        }
      },
    }
  })
  const scales = boards.map(({ standings }) =>
    scaleOver(
      standings.flatMap(({ low, mean, high }) => [low, mean, high].filter((value) => value !== null)),
    ),
  )
  return {
    width,
    height,
    option: {
      ...baseOption(ink),
      grid: boxes.map((box) => ({ ...box, outerBoundsMode: 'none' })),
      xAxis: scales.map((scale, gridIndex) => ({ ...valueAxis(scale, ink), gridIndex })),
      yAxis: names.map((own, index) => nameAxis(own, index, ink)),
      series,
      graphic: boards.map((board, index) =>
        heading(`${board.label}: ${board.metric.label}`, boxes[index], gutter, ink),
      ),
    },
  }
}

export function matrixChart({ matrices, metric }: HeadToHead, style: FigureStyle): Figure {
  const { ink, width } = style
  const names = matrices.map(({ agents }) => agents)
  const least = NAMES + 34 * max(names, ({ length }) => length)!
  const { boxes, gutter, height } = layOut(names, style, { least, row: 22, foot: 66 })
  const series = matrices.map(({ agents, meetings, levels }, index): CustomSeriesOption => {
    const met = meetings.filter(({ mean }) => mean !== null)
    const [low = 0, high = 0] = extent(met, ({ mean }) => mean!)
    const digits = digitsFor([low, high])
    return {
      ...{ type: 'custom', xAxisIndex: index, yAxisIndex: index },
      data: met.map((one) => ({
        value: [agents.indexOf(one.opponent), agents.indexOf(one.agent)],
        levels: {
          ...levels,
          agent: kindOf(one.agent),
          opponent: one.agent === one.opponent ? ITSELF : one.opponent,
        },
        tip: [
          `${one.agent} against ${one.opponent}`,
          `${metric.label}: ${formatEstimate(one, digits)}`,
          `n = ${formatCount(one.n)}`,
        ],
      })),
      renderItem({ dataIndex }, api) {
        const mean = met[dataIndex].mean!
        const [x, y] = api.coord([api.value(0), api.value(1)])
        const [wide, tall] = (api.size!([1, 1]) as number[]).map((side) => side - 2)
        const fill = color.modifyAlpha(
          seriesColour(0, ink.dark),
          0.06 + (0.55 * (mean - low)) / (high - low || 1),
        )
        const text = formatNumber(mean, Math.max(-low, high) >= 10 ? 0 : digits)
        return {
          ...{
            type: 'rect',
            shape: { x: x - wide / 2, y: y - tall / 2, width: wide, height: tall, r: 2 },
            style: { fill },
          },
          textContent: {
            type: 'text',
            style: { text, fill: ink.text, fontSize: FONT_SIZE - 1, fontFamily: ink.font },
          },
          textConfig: { position: 'inside' },
        }
      },
    }
  })
  return {
    width,
    height,
    option: {
      ...baseOption(ink),
      grid: boxes.map((box) => ({ ...box, outerBoundsMode: 'none' })),
      xAxis: names.map((data, gridIndex) => ({
        ...{ type: 'category', gridIndex, data, axisLine: { show: false }, axisTick: { show: false } },
        axisLabel: {
          interval: 0,
          rotate: 40,
          color: ink.muted,
          fontSize: FONT_SIZE - 1,
          formatter: (name: string) => fit(name, 84),
        },
      })),
      yAxis: names.map((own, index) => nameAxis(own, index, ink)),
      series,
      graphic: matrices.map((matrix, index) => heading(matrix.label, boxes[index], gutter, ink)),
    },
  }
}
