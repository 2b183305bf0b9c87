// The views that are tables alone. The window imports this without the statistics behind them.
import type { Filters } from '../axes'
import type { Result, View } from '../question'
import type { FlatRecord } from '../records'
import type { Section } from '../tables'

export const TABULATED_VIEWS = ['deviation', 'targets'] as const
export type TabulatedView = (typeof TABULATED_VIEWS)[number]

/** A result that comes laid out already. */
export interface Tabulation {
  view: TabulatedView
  title: string
  /** Empty if no episode bears on it. */
  sections: Section[]
  records: FlatRecord[]
  caption: string
  caveats: string[]
  filters: Filters
}

export const isTabulatedView = (view: View): view is TabulatedView =>
  (TABULATED_VIEWS as readonly View[]).includes(view)

export const isTabulation = (result: Result): result is Tabulation => isTabulatedView(result.view)
