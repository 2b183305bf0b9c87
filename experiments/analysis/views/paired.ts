import { greatest } from 'd3-array'
import { omit, partition } from 'es-toolkit'
import { rolesOf } from '../../../engine/core/contest'
import { formatCount, plural } from '../../../engine/input/words'
import type { Axis } from '../../spec/axes'
import type { Cell, Dataset } from '../../store/dataset'
import { describeLevel, either, isOfGames, levelText, narrow, type Levels } from '../axes'
import type { Charted } from '../charts'
import { contextOf, mixedUnits, ROLE_A_ALONE, type Context } from '../context'
import type { Detection } from '../detection'
import { describeIntervals, describeSize, digitsFor, formatP, type Estimate } from '../estimate'
import { groupCells, levelOf, selectCells, type Group, type Series } from '../groups'
import { headlineForm } from '../headlines'
import { directionOf, findMetric } from '../metrics'
import { PairList } from '../pair-list'
import { Matcher, underSharedOpponents, type Pair } from '../pairs'
import { estimateFields, scopeFields } from '../records'
import {
  describeDetection,
  describeSeedPlan,
  formatSeedPlan,
  planSeeds,
  seedPlanFields,
  seedsPlayed,
  type SeedPlan,
} from '../seed-plan'
import { chooseSides, sidesAmong } from '../sides'
import { sourceOf, type Basis } from '../sources'
import { estimate, holm } from '../statistics'
import { findAxes, refuseTooMany, type Breakdown } from '../summary'
import { TableBuilder, type TextTable } from '../tables'
import type { Answer, Question, ResultView } from '../view'

/** A minus B on the games that both played. Wins are A's. */
export interface Difference extends Estimate, Basis {
  levels: Levels
  meanA: number | null
  meanB: number | null
  wins: number
  ties: number
  losses: number
  /** Holm-adjusted among the parts. */
  p: number | null
  /** Present where the question has a difference to detect. */
  plan?: SeedPlan
}

export interface PairedGame {
  a: number
  b: number
  episodeA: string
  episodeB: string
  /** Its seed, and its levels on the axes that vary. */
  label: string
}

export interface PairedComparison extends Context {
  /** All that could be compared. */
  series: (Series & { identity: Levels })[]
  a: Series
  b: Series
  by: Axis[]
  overall: Difference
  /** False where each game has its own units, so that only the parts mean anything. */
  poolable: boolean
  parts: Difference[]
  /** All games, or a fixed sample of them. */
  games: PairedGame[]
  detect?: Detection
}

const MOST_PARTS = 200

function describeGames(data: Dataset, cells: readonly Cell[], pairs: readonly Pair[]): PairedGame[] {
  const telling = data.axes.filter(
    ({ name, role }) =>
      (role === 'game' || name === 'game') && cells.some((c) => levelOf(c, name) !== levelOf(cells[0], name)),
  )
  // Pairs come in the order of the cells.
  let place = 0
  return pairs.map(({ a, b, rowA, rowB }) => {
    while (rowA >= cells[place].end) place++
    const levels = telling.map(({ name, label }) => `${label}: ${levelText(levelOf(cells[place], name))}`)
    const label = [`Seed ${data.seeds[data.seedIndex[rowA]]}`, ...levels].join('; ')
    return { a, b, episodeA: data.episodeKey(rowA), episodeB: data.episodeKey(rowB), label }
  })
}

export function comparePair(
  data: Dataset,
  question: Breakdown & Pick<Question, 'a' | 'b' | 'detect'>,
): PairedComparison {
  const metric = findMetric(data.family, question.metric)
  const cells = selectCells(data.cells, question.filters)
  const { sides, roleA } = sidesAmong(data, cells)
  const { a, b, caveats } = chooseSides(sides, question)
  const sideA = new Set(a.cells.map(({ start }) => start))
  const matcher = new Matcher(data, metric.name, roleA && 'opponent')

  const { detect } = question

  const compare = ({ levels, cells }: Group, tests: number, pairs?: PairList): Difference => {
    const [cellsA, cellsB] = partition(cells, (cell) => sideA.has(cell.start))
    const totals = { a: 0, b: 0 }
    const { differences, p, higher, equal, lower } = matcher.contrast(cellsA, cellsB, (pair) => {
      totals.a += pair.a
      totals.b += pair.b
      pairs?.add(pair)
    })
    const games = higher + equal + lower
    const [wins, losses] = directionOf(metric) > 0 ? [higher, lower] : [lower, higher]
    return {
      levels,
      ...estimate(differences),
      ...matcher.basis(cellsA, cellsB),
      meanA: games > 0 ? totals.a / games : null,
      meanB: games > 0 ? totals.b / games : null,
      wins,
      ties: equal,
      losses,
      p,
      ...(detect && { plan: planSeeds(differences, seedsPlayed(data, [cellsA, cellsB]), detect, tests) }),
    }
  }

  const both = [...a.cells, ...b.cells]
  const by = findAxes(data, question.by).filter(
    (axis) => isOfGames(axis) && !(roleA && axis.name === 'opponent'),
  )
  const toSplit = by.some(({ name }) => name === 'opponent')
    ? [...underSharedOpponents(data, a.cells, b.cells), ...underSharedOpponents(data, b.cells, a.cells)]
    : both
  const partGroups = by.length > 0 ? groupCells(toSplit, by) : []
  refuseTooMany(partGroups.length, MOST_PARTS, 'comparisons')
  const parts = partGroups.map((group) => compare(group, partGroups.length))
  const adjusted = holm(parts.map(({ p }) => p))
  const pairs = new PairList()
  const poolable = !mixedUnits(data, metric, [a, b])
  const context = contextOf(
    data,
    metric,
    question.filters,
    poolable ? [a, b] : [a, b].flatMap(({ cells }) => groupCells(cells, by)),
  )
  return {
    ...context,
    caveats: [
      ...caveats,
      ...context.caveats.map((caveat) =>
        roleA && caveat === ROLE_A_ALONE
          ? `These two are compared in role B, each against ${roleA}. The metrics of role A are those of ${roleA}.`
          : caveat,
      ),
    ],
    series: sides.map((side) => omit(side, ['cells'])),
    a: omit(a, ['cells']),
    b: omit(b, ['cells']),
    poolable,
    detect,
    by,
    overall: compare({ levels: {}, cells: both }, 1, pairs),
    parts: parts.map((part, i) => ({ ...part, p: adjusted[i] })),
    games: describeGames(data, a.cells, pairs.sample()),
  }
}

const differencesIn = ({ overall, parts, poolable }: PairedComparison): Difference[] =>
  poolable ? [overall, ...parts] : parts

/** For the difference over all games, or else for the part that needs most. */
function seedPlanOf({ overall, parts, poolable, by }: PairedComparison): Answer['seedPlan'] {
  const need = ({ plan }: Difference): number => plan?.needed ?? (plan?.unknown === 'too many' ? Infinity : 0)
  const { plan, levels } = (!poolable && greatest(parts, need)) || overall
  if (!plan) return undefined
  const part = by.flatMap((axis) => (axis.name in levels ? describeLevel(axis, levels[axis.name]) : []))
  const scope =
    part.length > 0
      ? `For ${part.join(', ')}, which needs most. `
      : parts.length > 0
        ? 'For all games together. '
        : ''
  return {
    text: scope + describeSeedPlan(plan),
    ...(plan.needed && plan.needed > plan.played && { extendTo: plan.needed }),
  }
}

const SAME_OPPONENTS =
  'A pair needs the same opponents in the same seats. A tournament gives that only with more agents than seats.'

function describePaired(paired: PairedComparison, { cells }: Dataset): string[] {
  const { a, b, overall, parts, games, metric, poolable, detect } = paired
  const hasManySides = cells.some(({ axes }) => rolesOf(axes).length > 2)
  if (overall.n === 0) return ['They have no game in common.', ...(hasManySides ? [SAME_OPPONENTS] : [])]
  return [
    `Differences are ${a.label} minus ${b.label} on the same games, ${describeSize(poolable ? [overall] : parts, 'game')}.`,
    `A win is a game on which ${a.label} is ${metric.better ?? 'higher'}.`,
    `p is from a two-sided paired t test by seed${parts.length > 1 ? ', Holm-adjusted among the parts' : ''}.`,
    ...describeIntervals(differencesIn(paired)),
    ...(detect ? [describeDetection(detect, parts.length)] : []),
    ...(poolable
      ? []
      : [`${metric.label} is in each game's own units, so there is no difference over all games.`]),
    ...(poolable && games.length < overall.n
      ? [`The plot shows a fixed sample of ${plural(games.length, 'game')}.`]
      : []),
  ]
}

function pairedTable(paired: PairedComparison): TextTable {
  const { a, b, by, filters } = paired
  const rows = differencesIn(paired)
  const digits = digitsFor(rows.flatMap(({ meanA, meanB }) => [meanA, meanB]))
  const table = new TableBuilder(rows)
    .levels(by)
    .decimal(a.label, digits, ({ meanA }) => meanA)
    .decimal(b.label, digits, ({ meanB }) => meanB)
    .estimate('Difference', digits, (row) => row)
    .figures('p', ({ p }) => formatP(p))
    .figures('Wins / ties / losses', (row) => [row.wins, row.ties, row.losses].map(formatCount).join(' / '))
    .sizes((row) => row)
  if (paired.detect) table.figures('Seeds needed [95% interval]', ({ plan }) => plan, formatSeedPlan)
  return table
    .lacking()
    .build((row) =>
      sourceOf(
        narrow({ ...filters, ...either(a.levels, b.levels) }, row.levels),
        `The games that ${a.label} and ${b.label} both played`,
        [row],
      ),
    )
}

/** The plot and its panel are of all games together. */
const figuresOf = (
  paired: PairedComparison,
): Omit<PairedComparison, 'overall'> & Charted & Pick<Answer, 'panel'> =>
  paired.poolable ? { ...paired, chart: 'paired', panel: 'paired' } : omit(paired, ['overall'])

export const PAIRED: ResultView = {
  name: 'paired',
  label: 'Paired',
  form: (data) => ({
    ...headlineForm(data, { layout: 'split', slots: ['Split by'] }, isOfGames),
    pair: true,
  }),
  answer(data, question) {
    const paired = comparePair(data, question)
    const [a, b] = [paired.a.label, paired.b.label]
    return {
      ...figuresOf(paired),
      title: `${paired.metric.label}: ${a} against ${b}`,
      method: describePaired(paired, data),
      pair: {
        a,
        b,
        choices: paired.series.map(({ label }) => label),
        identities: paired.series.map(({ identity }) => identity),
      },
      seedPlan: seedPlanOf(paired),
      sections: [{ table: pairedTable(paired) }],
      records: differencesIn(paired).map((row) => ({
        ...scopeFields(paired),
        ...Object.fromEntries(paired.by.map(({ name }) => [name, row.levels[name] ?? null])),
        a,
        b,
        mean_a: row.meanA,
        mean_b: row.meanB,
        ...estimateFields('difference', row, row),
        p: row.p,
        wins: row.wins,
        ties: row.ties,
        losses: row.losses,
        ...(row.plan && seedPlanFields(row.plan, paired.detect!)),
      })),
    }
  },
}
