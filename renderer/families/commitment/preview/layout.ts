const NARROWEST_CELL = 11
const WIDEST_CELL = 76
const NARROWEST_PAIRED_CELL = 25
export const PANEL_GAP = 16
export const GOALS_PER_PAGE = 60

export type Panel = 'utilities' | 'requires'

export interface MatrixLayout {
  /** Widths, in pixels. */
  label: number
  cell: number
  playersPerPage: number
  /** Whether utilities and requirements fit side by side. */
  paired: boolean
}

export function layOut(width: number, players: number): MatrixLayout {
  const label = Math.round(Math.min(280, Math.max(140, width * 0.28)))
  const room = Math.max(width - label, 2 * NARROWEST_CELL)
  const paired = (room - PANEL_GAP) / (2 * players) >= NARROWEST_PAIRED_CELL
  const playersPerPage = Math.min(players, Math.floor(room / NARROWEST_CELL))
  const cell = paired ? (room - PANEL_GAP) / (2 * players) : room / playersPerPage
  return { label, cell: Math.floor(Math.min(WIDEST_CELL, cell)), playersPerPage, paired }
}
