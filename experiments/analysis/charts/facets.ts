// Lays out a grid of panels, with a heading over each column and beside each row.
import type { GraphicComponentOption } from 'echarts'
import type { Axis } from '../../spec/axes'
import { describeLevel, type Levels } from '../axes'
import { fit, label, MARGIN, refuseToDraw, type Box, type FigureStyle } from './figure'

export interface Panel {
  levels: Levels
  box: Box
  first: boolean
  /** It has no panel beneath it. */
  lowest: boolean
}

export interface Facets {
  panels: Panel[]
  headings: GraphicComponentOption[]
  /** The area that the panels cover. */
  area: { left: number; top: number; right: number; bottom: number }
}

/** The room around the panels. */
export interface Gutters {
  left: number
  top: number
  bottom: number
  /** Beside each panel after the first, for labels. */
  between: number
}

const MOST_PANELS = 48
const GAP = 18
const HEADING = 22
const PANEL = { narrowest: 190, lowest: 120, highest: 380, usual: 210 }

/** With one axis, its panels wrap into as many rows as they need. */
export function layOutFacets(
  [across, down]: readonly (Axis | undefined)[],
  gutters: Gutters,
  style: FigureStyle,
): Facets {
  const { ink } = style
  const all = (down?.levels ?? [null]).flatMap((row) =>
    (across?.levels ?? [null]).map((column): Levels => ({
      ...(across && { [across.name]: column }),
      ...(down && { [down.name]: row }),
    })),
  )
  refuseToDraw(all.length, MOST_PANELS, 'panels')
  const right = style.width - MARGIN - (down ? HEADING : 0)
  const fitting = Math.max(1, Math.floor((right - gutters.left) / PANEL.narrowest))
  const rows = down ? down.levels.length : Math.ceil(all.length / fitting)
  const columns = Math.ceil(all.length / rows)
  const width = (right - gutters.left - (GAP + gutters.between) * (columns - 1)) / columns
  const top = gutters.top + (across ? HEADING : 6)
  const rowGap = down ? GAP : HEADING + gutters.bottom - 16
  const room = style.height && (style.height - top - gutters.bottom - rowGap * (rows - 1)) / rows
  const height = Math.min(
    PANEL.highest,
    Math.max(PANEL.lowest, room ?? (all.length > 1 ? PANEL.usual : PANEL.highest)),
  )

  const headings: GraphicComponentOption[] = []
  const panels = all.map((levels, i): Panel => {
    const [row, column] = [Math.floor(i / columns), i % columns]
    const box = {
      left: gutters.left + column * (width + GAP + gutters.between),
      top: top + row * (height + rowGap),
      width,
      height,
    }
    if (across && (row === 0 || !down)) {
      const text = fit(describeLevel(across, levels[across.name]), width)
      headings.push(label(ink, text, box.left + width / 2, box.top - HEADING / 2 - 2, { bold: true }))
    }
    if (down && column === columns - 1) {
      const text = fit(describeLevel(down, levels[down.name]), height + GAP)
      headings.push(
        label(ink, text, right + 14, box.top + height / 2, { bold: true, rotation: -Math.PI / 2 }),
      )
    }
    return { levels, box, first: column === 0, lowest: !down || row === rows - 1 }
  })
  return {
    panels,
    headings,
    area: { left: gutters.left, top, right, bottom: top + rows * (height + rowGap) - rowGap },
  }
}
