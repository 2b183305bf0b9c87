// Two roles choose one option on each of several issues, as in the platform's integrative_negotiations.
import { InputError, type Problem } from '../../../input/errors'
import { keyIn } from '../../../input/merge'
import { TOLERANCE } from '../../../input/numbers'
import { isMapping } from '../../../input/schema'
import { foldCase, formatCount, plural, quote } from '../../../input/words'
import type { PlatformGame, Side } from '../game'
import { menuOf, valueOf, type Option, type Pair } from '../terms'
import {
  AMOUNT,
  option,
  parameter,
  platformParameters,
  platformRules,
  problemIf,
  SIGNED,
  TEXT,
  type FileParameter,
  type GameKind,
  type PlatformFile,
} from './kind'

interface IssuesFile extends PlatformFile {
  issues: Record<string, { options: Option[]; points: number[] | Record<string, number[]> }>
  weights: Record<string, Record<string, number>>
  batnas: Record<string, number>
  preferences: 'aligned' | 'opposed'
}

const LIMITS = { issues: 12, packages: 10_000 }

/** Whose points `preferences: opposed` reverses in the platform's own game, whatever the weights. */
const REVERSED_FOR = new Map([
  ['server_room', 'Marketing'],
  ['meeting_access', 'IT'],
  ['cleaning', 'Marketing'],
  ['branding', 'IT'],
])

const NO_CONFLICT =
  'One package is the best for both sides, so this game has no conflict and agreeing takes no skill.'

function part(data: unknown, key: string): Record<string, unknown> {
  const found = isMapping(data) ? data[keyIn(data, key)] : undefined
  return isMapping(found) ? found : {}
}

/** The file's own names shape its schema, so they are checked first. */
function namesIn(data: Record<string, unknown>): { roles: string[]; issues: string[] } {
  const [roles, issues] = [Object.keys(part(data, 'batnas')), Object.keys(part(data, 'issues'))]
  const reserved = (at: string, names: string[], taken: string[]): Problem[] =>
    names.flatMap((name) =>
      problemIf(
        name in {} || taken.includes(foldCase(name)),
        [at],
        `The name ${quote(name)} is reserved. Choose another.`,
      ),
    )
  const problems = [
    ...problemIf(
      roles.length !== 2,
      ['batnas'],
      `Give the two roles, each with its BATNA. Found ${plural(roles.length, 'role')}.`,
    ),
    ...problemIf(
      issues.length === 0 || issues.length > LIMITS.issues,
      ['issues'],
      `Give 1 to ${LIMITS.issues} issues by name, each with options and points.`,
    ),
    ...reserved('batnas', roles, ['', 'others']),
    ...reserved('issues', issues, ['', 'type', 'proposal']),
  ]
  if (problems.length > 0) throw new InputError(problems)
  return { roles, issues }
}

function parameters(data: Record<string, unknown>): FileParameter[] {
  const { roles, issues } = namesIn(data)
  const ofIssue = (issue: string): FileParameter[] => {
    const perRole = Object.keys(part(part(data, 'issues')[issue], 'points')).length > 0
    const points = (...role: string[]): FileParameter =>
      parameter(
        ['issues', issue, 'points', ...role],
        `Points: ${[issue, ...role].join(', ')}`,
        SIGNED,
        'One for each option, in the same order.',
        { list: true },
      )
    return [
      parameter(
        ['issues', issue, 'options'],
        `Options: ${issue}`,
        TEXT,
        'What can be agreed on this issue.',
        { list: true },
      ),
      ...(perRole ? roles.map((role) => points(role)) : [points()]),
    ]
  }
  return [
    option(
      'preferences',
      'Preferences',
      ['aligned', 'opposed'],
      'Points as written, or reversed on each issue for the role that cares less about it.',
      {
        pitfall: { value: 'aligned', harder: 'opposed', warning: NO_CONFLICT },
      },
    ),
    ...roles.map((role) =>
      parameter(['batnas', role], `BATNA: ${role}`, SIGNED, 'The utility of its alternative, in round 1.'),
    ),
    ...platformParameters(roles),
    ...issues.flatMap(ofIssue),
    ...roles.flatMap((role) =>
      issues.map((issue) =>
        parameter(
          ['weights', role, issue],
          `Weight: ${issue}, ${role}`,
          AMOUNT,
          'Utility is the sum of weight × points.',
        ),
      ),
    ),
  ]
}

function problems({ issues }: IssuesFile): Problem[] {
  const packages = Object.values(issues).reduce((count, { options }) => count * options.length, 1)
  return [
    ...problemIf(
      packages > LIMITS.packages,
      ['issues'],
      `They make ${formatCount(packages)} packages, and the limit is ${formatCount(LIMITS.packages)}. Drop some options.`,
    ),
    ...Object.entries(issues).flatMap(([name, { options, points }]) => [
      ...problemIf(
        new Set(options).size < options.length,
        ['issues', name, 'options'],
        'An option is listed twice. Keep one.',
      ),
      ...problemIf(
        (Array.isArray(points) ? [points] : Object.values(points)).some(
          ({ length }) => length !== options.length,
        ),
        ['issues', name, 'points'],
        `Give one number for each of the ${plural(options.length, 'option')}.`,
      ),
    ]),
  ]
}

function reversedFor({ weights }: IssuesFile, [a, b]: Pair<string>, issue: string): string {
  const known = REVERSED_FOR.get(issue)
  if (known === a || known === b) return known
  return weights[a][issue] < weights[b][issue] ? a : b
}

function sideOf(file: IssuesFile, roles: Pair<string>, role: string): Side {
  const issues = Object.entries(file.issues).map(([name, { options, points }]) => {
    const written = Array.isArray(points) ? points : points[role]
    const reversed = file.preferences === 'opposed' && reversedFor(file, roles, name) === role
    return {
      name,
      weight: file.weights[role][name],
      options,
      points: reversed ? written.toReversed() : written,
    }
  })
  const [batna, decay] = [file.batnas[role], file.batna_decay[role]]
  return { valuation: { kind: 'issues', issues }, batna, decay, noise: [0, 0], context: {} }
}

function open(file: IssuesFile): PlatformGame {
  const roles = Object.keys(file.batnas) as Pair<string>
  const neutral = 'a package of issues'
  return {
    ...platformRules(file),
    roles,
    subject: { named: file.name ?? neutral, neutral },
    limits: {
      kind: 'issues',
      issues: Object.entries(file.issues).map(([name, { options }]) => ({ name, options })),
    },
    sides: [sideOf(file, roles, roles[0]), sideOf(file, roles, roles[1])],
  }
}

function hasConflict({ limits, sides }: PlatformGame): boolean {
  if (limits.kind !== 'issues') return true
  const values = sides.map(({ valuation }) => menuOf(limits).map((terms) => valueOf(valuation, terms)))
  const best = values.map((own) => Math.max(...own) - TOLERANCE)
  return !values[0].some((value, index) => value >= best[0] && values[1][index] >= best[1])
}

export const issues: GameKind<IssuesFile> = {
  name: 'issues',
  parameters,
  problems,
  open,
  escapesPitfall: (file) => hasConflict(open(file)),
}
