import type { Dataset } from '../../store/dataset'
import type { Breakdown } from '../summary'
import { deviationGains } from './deviation'
import { isSwitch } from './switches'
import { bearsOnTargets, judgeTargets } from './targets'
import type { TabulatedView, Tabulation } from './views'

/** Those that some episodes bear on. */
export const tabulatedViews = (data: Dataset): TabulatedView[] => [
  ...(data.cells.some(isSwitch) ? (['deviation'] as const) : []),
  ...(bearsOnTargets(data) ? (['targets'] as const) : []),
]

export const tabulate = (
  data: Dataset,
  view: TabulatedView,
  breakdown: Omit<Breakdown, 'metric'>,
): Tabulation => (view === 'deviation' ? deviationGains(data, breakdown) : judgeTargets(data))

export const tabulations = (data: Dataset): Tabulation[] =>
  tabulatedViews(data).map((view) => tabulate(data, view, { by: [], filters: {} }))
