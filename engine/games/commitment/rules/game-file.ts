import { z } from 'zod'
import type { ActionName } from '../../../core/list-values'
import { InputError, type Path } from '../../../input/errors'
import * as schema from '../../../input/schema'
import { formatCount, quote } from '../../../input/words'
import { beliefsSchema, makeBeliefEntries, resolveBeliefs, type BeliefEntries } from './belief-entries'
import {
  actionsByOwner,
  GAME_LIMITS,
  GOAL_KINDS,
  type Action,
  type Game,
  type Goal,
  type GoalKind,
  type Player,
} from './game'
import { Names } from './names'
import { quotationSchema, quotationsOf, type QuotationEntry } from './quotation'
import { actionName } from './what-if'

export type ActionReference = ActionName

export interface GoalEntry {
  name: string
  kind?: GoalKind
  requires: Record<string, string[]>
  utilities: Record<string, number>
  pill?: boolean
}

/** A game as users write it: everything by name. */
export interface GameFile {
  version?: number
  name?: string
  description?: string
  draftedBy?: string
  players: { name: string; briefing?: string; actions: string[]; quotations?: QuotationEntry[] }[]
  goals: GoalEntry[]
  order?: string[]
  exclusive?: ActionReference[][]
  beliefs?: BeliefEntries
}

function listOf<Item>(item: z.ZodType<Item>, what: string, limit: number): z.ZodType<Item[]> {
  const tooMany = z.never(`A game has at most ${formatCount(limit)} ${what}. Split it, or remove some.`)
  const items = schema.list(item, what)
  return schema.branch((input) => (Array.isArray(input) && input.length > limit ? tooMany : items))
}

const oneAction = schema.oneOrMore(schema.name)
const actionList = listOf(schema.name, 'actions', GAME_LIMITS.actions)
const actionNames = schema.branch((input) =>
  typeof input === 'string' || typeof input === 'number' ? oneAction : actionList,
)

const byPlayer = <Item>(item: z.ZodType<Item>, what: string): z.ZodType<Record<string, Item>> =>
  z.record(z.string(), item, schema.expecting(`a mapping from players to ${what}`)).default({})

const playerSchema = schema.fields({
  name: schema.name,
  briefing: schema.prose.optional(),
  actions: actionNames.default([]),
  quotations: listOf(quotationSchema, 'quotations', GAME_LIMITS.actions).optional(),
})

const goalSchema = schema.fields({
  name: schema.name,
  kind: schema.choice(GOAL_KINDS).optional(),
  requires: byPlayer(actionNames, 'their actions'),
  utilities: byPlayer(schema.realNumber(-GAME_LIMITS.utility, GAME_LIMITS.utility), 'numbers'),
  pill: schema.yesOrNo.optional(),
})

const areActions = (input: unknown): input is string[] =>
  Array.isArray(input) && input.length <= GAME_LIMITS.actions && Array.from(input).every(schema.isName)

const isUtility = (input: unknown): input is number =>
  typeof input === 'number' && Math.abs(input) <= GAME_LIMITS.utility

const isByPlayer = <Item>(
  input: unknown,
  isItem: (item: unknown) => item is Item,
): input is Record<string, Item> =>
  schema.isMapping(input) &&
  input.constructor === Object &&
  Object.keys(input).every((player) => player !== '__proto__' && isItem(input[player]))

// A pack has thousands of games as Parley writes them, with nothing to forgive. Any other entry gets its schema.
const quickPlayer = z.withParser(playerSchema, (input) => {
  if (!schema.isMapping(input) || Object.keys(input).length !== 2) return z.INVALID
  const { name, actions } = input
  return schema.isName(name) && areActions(actions) ? { name, actions } : z.INVALID
})

const quickGoal = z.withParser(goalSchema, (input) => {
  if (!schema.isMapping(input) || Object.keys(input).length !== 4) return z.INVALID
  const { name, requires, utilities } = input
  const kind = GOAL_KINDS.find((known) => known === input.kind)
  return schema.isName(name) && kind && isByPlayer(requires, areActions) && isByPlayer(utilities, isUtility)
    ? { name, kind, requires, utilities }
    : z.INVALID
})

const pairSchema = z
  .array(schema.fields({ player: schema.name, action: schema.name }), schema.expecting('a pair of actions'))
  .length(2, 'An exclusive pair has exactly two actions.')

const gameFileSchema: z.ZodType<GameFile> = schema.fields({
  version: schema.formatVersion,
  name: schema.name.optional(),
  description: schema.prose.optional(),
  draftedBy: schema.name.optional(),
  players: listOf(quickPlayer, 'players', GAME_LIMITS.players),
  goals: listOf(quickGoal, 'goals', GAME_LIMITS.goals),
  order: listOf(schema.name, 'players', GAME_LIMITS.players).optional(),
  exclusive: schema.list(pairSchema, 'pairs').optional(),
  beliefs: beliefsSchema.optional(),
})

/** Parley's other files, by a key that only they have. Each of their keys would be refused in turn. */
const OTHER_FILES = { games: 'a sweep', turns: 'an episode' }

function resolveGoal(entry: GoalEntry, path: Path, names: Names, playerCount: number): Goal {
  // A pack has millions of names, so the path to one is made only if it is at fault.
  const at = (...steps: Path): Path => [...path, ...steps]
  const requires: number[] = []
  for (const owner of Object.keys(entry.requires)) {
    const player = names.player(owner, () => at('requires', owner))
    entry.requires[owner].forEach((action, i) =>
      requires.push(names.action(player, action, () => at('requires', owner, i))),
    )
  }
  if (requires.length === 0) {
    names.refuse(at('requires'), `Goal ${quote(entry.name)} requires no actions. List at least one.`)
  }
  const utilities = new Array<number>(playerCount).fill(0)
  const valued = new Array<boolean>(playerCount).fill(false)
  for (const name of Object.keys(entry.utilities)) {
    const player = names.player(name, () => at('utilities', name))
    if (player < 0) continue
    if (valued[player]) names.refuse(at('utilities', name), 'This player is given twice. Keep one.')
    valued[player] = true
    utilities[player] = entry.utilities[name]
  }
  const isAscending = requires.every((action, i) => i === 0 || action > requires[i - 1])
  return {
    name: entry.name,
    kind: entry.kind ?? 'linear',
    requires: isAscending ? requires : [...new Set(requires)].sort((a, b) => a - b),
    utilities,
    pill: entry.pill ?? false,
  }
}

function resolveOrder(listed: readonly string[], file: GameFile, names: Names): number[] {
  const order = listed.map((name, i) => names.player(name, ['order', i]))
  if (!order.includes(-1) && (order.length !== file.players.length || new Set(order).size !== order.length)) {
    names.refuse(['order'], 'The order must name every player exactly once. Correct it, or leave it out.')
  }
  return order
}

function resolvePair(pair: readonly ActionReference[], path: Path, names: Names): [number, number] {
  const [first, second] = pair.map(({ player, action }, i) =>
    names.action(names.player(player, [...path, i, 'player']), action, [...path, i, 'action']),
  )
  if (first === second && first >= 0)
    names.refuse(path, 'An action cannot exclude itself. Name two different ones.')
  return [first, second]
}

function attachQuotations(file: GameFile, actions: Action[], names: Names): void {
  file.players.forEach(({ quotations = [] }, player) =>
    quotations.forEach(({ action: name, ...quotation }, i) => {
      const path = ['players', player, 'quotations', i, 'action']
      const action = names.action(player, name, path)
      if (action < 0) return
      if (actions[action].quotation) names.refuse(path, 'This action has two quotations. Keep one.')
      actions[action].quotation = quotation
    }),
  )
}

export function parseGame(data: unknown): Game {
  for (const [key, what] of Object.entries(OTHER_FILES)) {
    if (schema.isMapping(data) && key in data && !('players' in data))
      throw new InputError(`This is ${what}, not a game. Give a file that lists players and goals.`)
  }
  const file = schema.parse(gameFileSchema, data)
  const actions: Action[] = []
  const players = file.players.map((player, owner) => ({
    name: player.name,
    briefing: player.briefing,
    actions: player.actions.map((name) => actions.push({ name, owner }) - 1),
  }))
  const names = new Names(
    file,
    players.map((player) => player.actions),
  )
  if (players.length < 2) names.refuse(['players'], 'A game needs at least 2 players. Add one.')
  else if (actions.length < 2 || actions.length > GAME_LIMITS.actions) {
    const limit = formatCount(GAME_LIMITS.actions)
    names.refuse(
      ['players'],
      `A game needs from 2 to ${limit} actions in all, and this has ${actions.length}.`,
    )
  }
  if (file.goals.length === 0) names.refuse(['goals'], 'A game needs at least one goal. Add one.')
  const nameOf = (entry: { name: string }): string => entry.name
  names.requireDistinct(players.map(nameOf), 'players', (i) => ['players', i, 'name'])
  names.requireDistinct(file.goals.map(nameOf), 'goals', (i) => ['goals', i, 'name'])
  file.players.forEach((player, p) =>
    names.requireDistinct(player.actions, `actions of ${player.name}`, (i) => ['players', p, 'actions', i]),
  )
  attachQuotations(file, actions, names)
  const beliefs = file.beliefs ? resolveBeliefs(file.beliefs, names) : []
  const game: Game = {
    name: file.name,
    description: file.description,
    ...(file.draftedBy && { draftedBy: file.draftedBy }),
    players,
    actions,
    goals: file.goals.map((goal, i) => resolveGoal(goal, ['goals', i], names, players.length)),
    order: file.order && resolveOrder(file.order, file, names),
    exclusive: (file.exclusive ?? []).map((pair, i) => resolvePair(pair, ['exclusive', i], names)),
    ...(beliefs.length > 0 && { beliefs }),
  }
  if (names.problems.length > 0) throw new InputError(names.problems)
  return game
}

function makePlayerEntry(game: Game, { name, briefing, actions }: Player): GameFile['players'][number] {
  const owned = actions.map((action) => game.actions[action])
  const names = owned.map((action) => action.name)
  const entry = briefing ? { name, briefing, actions: names } : { name, actions: names }
  return owned.some(({ quotation }) => quotation) ? { ...entry, ...quotationsOf(owned) } : entry
}

function makeGoalEntry(game: Game, { name, kind, requires, utilities, pill }: Goal): GoalEntry {
  const byName: Record<string, number> = {}
  for (let p = 0; p < utilities.length; p++) byName[game.players[p].name] = utilities[p]
  const entry = { name, kind, requires: actionsByOwner(game, requires), utilities: byName }
  return pill ? { ...entry, pill } : entry
}

export function makeGameFile(game: Game): GameFile {
  return {
    ...(game.name && { name: game.name }),
    ...(game.description && { description: game.description }),
    ...(game.draftedBy && { draftedBy: game.draftedBy }),
    players: game.players.map((player) => makePlayerEntry(game, player)),
    goals: game.goals.map((goal) => makeGoalEntry(game, goal)),
    ...(game.order && { order: game.order.map((player) => game.players[player].name) }),
    ...(game.exclusive.length > 0 && {
      exclusive: game.exclusive.map((pair) => pair.map((action) => actionName(game, action))),
    }),
    ...(game.beliefs && { beliefs: makeBeliefEntries(game) }),
  }
}
