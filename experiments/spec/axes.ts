// The axes along which a sweep's cells differ, which results are grouped and filtered by.

import { group } from 'd3-array'
import { agentAxisOf, countSides, ofSide, sideLetter } from '../../engine/core/contest'
import type { FamilySpec } from '../../engine/core/family'
import type { Parameter, Value, Values } from '../../engine/core/parameter'
import { range } from '../../engine/input/numbers'

/** Null for the cells that lack the axis. */
export type Level = Value | null

/**
 * What an axis describes. A `game` axis changes the game that is played, and a `name` only labels it. A mean can pool
 * over these two kinds. It never pools over the others: each of their levels is a series of its own.
 */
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

/** Only results that hold model episodes from before and after the reply rule changed have it. */
export const READER_AXIS = 'reply_reader'

type AxisKind = Omit<Axis, 'levels'>

/** An agent may have declared a setting's name before the setting existed. The axis of that name is then the agent's. */
export const settingAxesOf = ({ settings, agents }: FamilySpec): Parameter[] =>
  settings.filter(({ name }) => !agents.some(({ parameters }) => parameters.some((own) => own.name === name)))

function knownAxes(family: FamilySpec, sides: number): AxisKind[] {
  const from = (parameters: readonly Parameter[], role: Role): AxisKind[] =>
    parameters.map((p) => ({ name: p.column ?? p.name, label: p.label, role, parameter: p }))
  return [
    { name: 'agent', label: 'Agent', role: 'agent' },
    ...family.agents.flatMap((kind) => from(kind.parameters, 'agent')),
    { name: 'opponent', label: 'Opponent', role: 'game' },
    ...range(sides)
      .slice(2)
      .map((side): AxisKind => ({
        name: agentAxisOf(side),
        label: `Opponent ${sideLetter(side).toUpperCase()}`,
        role: 'game',
      })),
    { name: 'deviator', label: 'Switching agent', role: 'name' },
    { name: 'table', label: 'Agent of the other seats', role: 'name' },
    { name: 'seat', label: 'Switching seat', role: 'game' },
    { name: 'game', label: 'Game', role: 'name' },
    { name: 'group', label: 'Group', role: 'name' },
    ...from([...family.generator, ...settingAxesOf(family)], 'game'),
    { name: 'rules', label: 'Rules', role: 'rules' },
    ...from(family.ruleOptions, 'rule option'),
    { name: READER_AXIS, label: 'Reply reader', role: 'sweep' },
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
export function axesOf(family: FamilySpec, cells: readonly Values[]): Axis[] {
  const sides = countSides(cells)
  const roles = range(sides).map((side) => ofSide('role', side))
  const kinds = new Map(knownAxes(family, sides).map((kind) => [kind.name, kind]))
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
        (family.params || roles.includes(kind.name)) &&
        kind.role === 'name' &&
        !['game', 'group'].includes(kind.name) &&
        sameWithinGames(kind.name)
      return { ...kind, levels: sortLevels([...levels], kind.parameter), ...(implied && { implied }) }
    })
    .filter(({ levels }) => levels.some((level) => level !== null))
}
