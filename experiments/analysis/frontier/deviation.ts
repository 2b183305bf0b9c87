// What one seat gains by switching agent while the others keep theirs, as a matrix.
import type { Dataset } from '../../store/dataset'
import { describeFilters, describeLevel, narrow } from '../axes'
import { lackingIn } from '../context'
import {
  describeIntervals,
  describeSize,
  digitsFor,
  formatEstimate,
  formatLacking,
  type Estimate,
} from '../estimate'
import { agentAxes, agentIn, conditionAxes, groupCells, pooledAxes, selectCells, type Group } from '../groups'
import { estimate } from '../statistics'
import { findAxes, refuseTooMany, type Breakdown } from '../summary'
import type { Section } from '../tables'
import { isSwitch, switchingIn } from './switches'
import type { Tabulation } from './views'

const MOST_ENTRIES = 2000

interface Entry extends Group {
  deviator: string
  table: string
  gain: Estimate
}

function matrix(entries: readonly Entry[], digits: number, filters: Tabulation['filters']): Section['table'] {
  // Both in one order, so that an agent at its own table falls on the diagonal.
  const agents = [
    ...new Set([...entries.map(({ table }) => table), ...entries.map(({ deviator }) => deviator)]),
  ]
  const [deviators, tables] = (['deviator', 'table'] as const).map((side) =>
    agents.filter((agent) => entries.some((entry) => entry[side] === agent)),
  )
  return {
    columns: [
      { title: 'One seat switches to', numeric: false },
      ...tables.map((table) => ({ title: `among ${table}`, numeric: true })),
    ],
    rows: deviators.map((deviator) => {
      const row = entries.filter((entry) => entry.deviator === deviator)
      const gains = tables.map((table) => row.find((entry) => entry.table === table)?.gain)
      return {
        cells: [deviator, ...gains.map((gain) => (gain ? formatEstimate(gain, digits) : '–'))],
        filters: narrow(filters, { deviator }),
      }
    }),
  }
}

/** One matrix over all the games, and one for each combination of the axes in `by`. */
export function deviationGains(data: Dataset, { by: names, filters }: Omit<Breakdown, 'metric'>): Tabulation {
  const cells = selectCells(data.cells, filters).filter(isSwitch)
  const by = findAxes(data, names).filter(
    ({ name, role }) => role !== 'agent' && !['deviator', 'table'].includes(name),
  )
  const whole = groupCells(cells, [])
  const conditions = conditionAxes(data, whole, by)
  const [deviator, table] = ['deviator', 'table'].map((name) =>
    data.axes.filter((axis) => axis.name === name),
  )
  const settings = agentAxes(data, whole).filter(({ name }) => name !== 'agent')
  const switching = switchingIn(data)

  const panels = [conditions, ...(by.length > 0 ? [[...conditions, ...by]] : [])].flatMap((axes) =>
    groupCells(cells, axes).map((panel) => ({
      levels: panel.levels,
      title: axes.map((axis) => describeLevel(axis, panel.levels[axis.name])).join(', ') || 'All games',
      groups: groupCells(panel.cells, [...table, ...settings, ...deviator]),
    })),
  )
  refuseTooMany(panels.flatMap(({ groups }) => groups).length, MOST_ENTRIES, 'gains')
  const measured = panels.map(({ groups, ...panel }) => ({
    ...panel,
    entries: groups.map((group): Entry => ({
      ...group,
      deviator: String(group.levels.deviator),
      table: agentIn(data.family, String(group.levels.table), group.cells[0]),
      gain: estimate(switching(group.cells).gains),
    })),
  }))

  const gains = measured.flatMap(({ entries }) => entries.map(({ gain }) => gain))
  const digits = digitsFor(gains.map(({ mean }) => mean))
  const lacking = (some: Group['cells']): ReturnType<typeof lackingIn> =>
    lackingIn(data, data.payoffs(0), some)
  const pooled = pooledAxes(
    data,
    measured.flatMap(({ entries }) => entries),
  ).filter(({ name }) => name !== 'seat')
  const [only, missing] = [describeFilters(data.axes, filters), formatLacking(lacking(cells))]
  const caption = [
    "What one seat's payoff rises by when it switches agent and the others keep theirs, on the same game, averaged over seats.",
    gains.length > 0 && `Each is of ${describeSize(gains, 'episode')}.`,
    ...describeIntervals(gains),
    only && `Only ${only}.`,
    pooled.length > 0 &&
      `Pooled over ${new Intl.ListFormat('en-GB').format(pooled.map(({ label }) => label))}.`,
    missing && `Episodes lacking: ${missing}.`,
  ]
  return {
    view: 'deviation',
    title: 'Deviation gain',
    sections: measured.map(({ title, levels, entries }) => ({
      title,
      table: matrix(entries, digits, narrow(filters, levels)),
    })),
    records: measured.flatMap(({ levels, entries }) =>
      entries.map(({ deviator, table, gain: { mean, ...spread }, cells }) => ({
        ...Object.fromEntries([...conditions, ...by].map(({ name }) => [name, levels[name] ?? null])),
        ...{ deviator, table, deviation_gain: mean, ...spread, ...lacking(cells) },
      })),
    ),
    caption: caption.filter(Boolean).join(' '),
    caveats: [],
    filters,
  }
}
