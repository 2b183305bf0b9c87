import { group } from 'd3-array'
import { z } from 'zod'
import { InputError } from '../../engine/errors'
import type { Family } from '../../engine/family'
import { schemaOf, type Parameter, type Value, type Values } from '../../engine/parameter'
import { nameFinder, quote, suggest } from '../../engine/words'

/** Null for the cells that lack the axis. */
export type Level = Value | null
export type Levels = Record<string, Level>
/** The levels to keep, by axis. */
export type Filters = Record<string, Level[]>

export const filtersSchema: z.ZodType<Filters, Filters> = z.record(
  z.string(),
  z.array(z.union([z.string(), z.number(), z.boolean(), z.null()])),
)

/** Means pool only over `game` axes, which decide what is played, and `name`s, which do not. The rest tell series apart. */
export type Role = 'agent' | 'name' | 'game' | 'rules' | 'rule option' | 'sweep'

export interface Axis {
  name: string
  label: string
  role: Role
  /** Those that occur, in the order in which to show them. */
  levels: Level[]
  parameter?: Parameter
  /** A parameter of the games that differs only from one game to another, and so says no more than the game's name. */
  implied?: boolean
  /** The agents that have only their default on this setting, so that their labels need not mention it. */
  usualFor?: string[]
}

type AxisKind = Omit<Axis, 'levels'>

export const NO_LEVEL = 'none'

function knownAxes(family: Family): AxisKind[] {
  const from = (parameters: readonly Parameter[], role: Role): AxisKind[] =>
    parameters.map((p) => ({ name: p.column ?? p.name, label: p.label, role, parameter: p }))
  return [
    { name: 'agent', label: 'Agent', role: 'agent' },
    ...family.agents.flatMap((kind) => from(kind.parameters, 'agent')),
    { name: 'opponent', label: 'Opponent', role: 'game' },
    { name: 'deviator', label: 'Switching agent', role: 'name' },
    { name: 'table', label: 'Agent of the other seats', role: 'name' },
    { name: 'seat', label: 'Switching seat', role: 'game' },
    { name: 'game', label: 'Game', role: 'name' },
    { name: 'group', label: 'Group', role: 'name' },
    ...from([...family.generator, ...family.settings], 'game'),
    { name: 'rules', label: 'Rules', role: 'rules' },
    ...from(family.ruleOptions, 'rule option'),
    { name: 'sweep', label: 'Sweep', role: 'sweep' },
  ]
}

/** Numbers ascend and choices keep their declared order. Names stay in the order of the spec. */
function sortLevels(levels: Level[], parameter?: Parameter): Level[] {
  const choices = parameter?.domain.kind === 'choice' ? parameter.domain.choices : []
  const rank = (level: Level): number =>
    level === null ? Infinity : typeof level === 'string' ? choices.indexOf(level) : Number(level)
  return levels.sort((a, b) => rank(a) - rank(b))
}

/** Every axis that some cell has. */
export function axesOf(family: Family, cells: readonly Values[]): Axis[] {
  const kinds = new Map(knownAxes(family).map((kind) => [kind.name, kind]))
  for (const cell of cells) {
    for (const name in cell) if (!kinds.has(name)) kinds.set(name, { name, label: name, role: 'name' })
  }
  const games = [...group(cells, ({ game }) => game).values()]
  const sameWithinGames = (name: string): boolean =>
    games.every((own) => own.every((cell) => cell[name] === own[0][name]))
  return [...kinds.values()]
    .map((kind) => {
      const levels = new Set(cells.map((cell): Level => cell[kind.name] ?? null))
      const implied =
        family.params &&
        kind.role === 'name' &&
        !['game', 'group'].includes(kind.name) &&
        sameWithinGames(kind.name)
      return { ...kind, levels: sortLevels([...levels], kind.parameter), ...(implied && { implied }) }
    })
    .filter(({ levels }) => levels.some((level) => level !== null))
}

export const varies = (axis: Axis): boolean => axis.levels.length > 1 && !axis.implied

/** Worth offering. A parameter that some cells merely lack is not: their game or agent says as much. */
export const isSwept = (axis: Axis): boolean =>
  varies(axis) && !(axis.parameter && axis.levels.filter((level) => level !== null).length < 2)

/** Takes the name that results use or the one that specs use, in any letter case. */
export function findAxis(axes: readonly Axis[], name: string): Axis {
  const names = axes.map((axis) => axis.name)
  const specNames = axes.map((axis) => axis.parameter?.name ?? axis.name)
  const index = [names, specNames].map((list) => nameFinder(list)(name)).find((found) => found >= 0)
  if (index !== undefined) return axes[index]
  const likeliestFirst = axes
    .toSorted((a, b) => +varies(b) - +varies(a))
    .map((axis) => axis.parameter?.name ?? axis.name)
  throw new InputError(
    `This sweep has no axis ${quote(name)}. ${suggest(name, [...new Set([...likeliestFirst, ...names])])}`,
  )
}

export const levelText = (level: Level): string =>
  level === null ? NO_LEVEL : typeof level === 'boolean' ? (level ? 'yes' : 'no') : String(level)

/** A level as a person types it: `0.30` for 0.3, `Yes` for true. */
export function findLevel({ name, levels, parameter }: Axis, typed: string): Level {
  const texts = levels.map(levelText)
  const parsed = parameter && schemaOf(parameter).safeParse(typed).data
  const index =
    parsed !== undefined && levels.includes(parsed) ? levels.indexOf(parsed) : nameFinder(texts)(typed)
  if (index >= 0) return levels[index]
  const cure = levels.some((level) => typeof level === 'string')
    ? suggest(typed, texts)
    : `It has ${texts.slice(0, 12).join(', ')}${texts.length > 12 ? ', …' : '.'}`
  throw new InputError(`This sweep has no ${name} ${quote(typed.trim())}. ${cure}`)
}

/** Reads conditions of the form `AXIS=A,B`. Two on one axis add up. */
export function parseFilters(axes: readonly Axis[], conditions: readonly string[]): Filters {
  const filters: Filters = {}
  for (const condition of conditions) {
    const [, name, list] = /^([^=]+)=(.+)$/s.exec(condition) ?? []
    if (!list) throw new InputError(`Expected AXIS=VALUE or AXIS=A,B, but found ${quote(condition)}.`)
    const axis = findAxis(axes, name)
    // A name can hold a comma itself.
    const typed = nameFinder(axis.levels.map(levelText))(list) >= 0 ? [list] : list.split(',')
    filters[axis.name] = [
      ...new Set([...(filters[axis.name] ?? []), ...typed.map((t) => findLevel(axis, t))]),
    ]
  }
  return filters
}

/** A level in words that stand alone: a name as it is, and anything else after its axis. */
export const describeLevel = (axis: Axis, level: Level): string =>
  typeof level === 'string' && !axis.parameter ? level : `${axis.label}: ${levelText(level)}`

export const describeFilters = (axes: readonly Axis[], filters: Filters): string =>
  axes
    .filter(({ name }) => name in filters)
    .map(({ name, label }) => `${label}: ${filters[name].map(levelText).join(' or ')}`)
    .join('; ')

/** Narrows filters to one level on some axes. */
export const narrow = (filters: Filters, levels: Levels): Filters => ({
  ...filters,
  ...Object.fromEntries(Object.entries(levels).map(([name, level]) => [name, [level]])),
})

/** The narrowest filters that keep both. */
export const either = (a: Levels, b: Levels): Filters =>
  Object.fromEntries(
    Object.keys({ ...a, ...b }).map((name) => [name, [...new Set([a[name] ?? null, b[name] ?? null])]]),
  )
