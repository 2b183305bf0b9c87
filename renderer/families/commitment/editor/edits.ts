// Every change that the editor can make, as a function from one draft to the next.
import { GAME_LIMITS } from '../../../../engine/games/commitment/rules/game'
import type { GameFile } from '../../../../engine/games/commitment/rules/game-file'
import { InputError } from '../../../../engine/input/errors'
import { sum } from '../../../../engine/input/numbers'
import { foldCase, formatCount } from '../../../../engine/input/words'
import { draftOf, type Draft, type DraftGoal, type DraftPlayer, type Named, type Utility } from './draft'

export type Edit = (draft: Draft) => Draft

const patched = <Item extends { id: number }>(
  items: Item[],
  id: number,
  patch: (item: Item) => Partial<Item>,
): Item[] => items.map((item) => (item.id === id ? { ...item, ...patch(item) } : item))

const without = <Item extends { id: number }>(items: Item[], id: number): Item[] =>
  items.filter((item) => item.id !== id)

export function moved<Item>(items: Item[], from: number, by: number): Item[] {
  const to = from + by
  return to < 0 || to >= items.length ? items : items.toSpliced(from, 1).toSpliced(to, 0, items[from])
}

export const countActions = ({ players }: Draft): number => sum(players.map(({ actions }) => actions.length))

function christen(draft: Draft, part: 'players' | 'actions' | 'goals', names: string[]): [Named[], number] {
  const count = part === 'actions' ? countActions(draft) : draft[part].length
  if (count + names.length > GAME_LIMITS[part]) {
    throw new InputError(`A game has at most ${formatCount(GAME_LIMITS[part])} ${part}, so none was added.`)
  }
  return [names.map((name, index) => ({ id: draft.nextId + index, name })), draft.nextId + names.length]
}

export const change =
  (patch: Partial<Draft>): Edit =>
  (draft) => ({ ...draft, ...patch })

export const addPlayers =
  (names: string[]): Edit =>
  (draft) => {
    const [added, nextId] = christen(draft, 'players', names)
    return {
      ...draft,
      nextId,
      players: [...draft.players, ...added.map((player) => ({ ...player, briefing: '', actions: [] }))],
      order: draft.order && [...draft.order, ...added.map(({ id }) => id)],
    }
  }

export const changePlayer =
  (id: number, patch: Partial<DraftPlayer>): Edit =>
  (draft) => ({
    ...draft,
    players: patched(draft.players, id, () => patch),
  })

function forgetActions(draft: Draft, ids: number[]): Draft {
  const gone = new Set<number | null>(ids)
  return {
    ...draft,
    players: draft.players.map((player) => ({
      ...player,
      actions: player.actions.filter(({ id }) => !gone.has(id)),
    })),
    goals: draft.goals.map((goal) => ({ ...goal, requires: goal.requires.filter((id) => !gone.has(id)) })),
    exclusive: draft.exclusive.filter(({ actions }) => !actions.some((id) => gone.has(id))),
  }
}

export const removePlayer =
  (id: number): Edit =>
  (given) => {
    const { actions } = given.players.find((player) => player.id === id)!
    const draft = forgetActions(
      given,
      actions.map((action) => action.id),
    )
    return {
      ...draft,
      players: without(draft.players, id),
      order: draft.order && draft.order.filter((player) => player !== id),
    }
  }

export const addActions =
  (player: number, names: string[]): Edit =>
  (draft) => {
    const [added, nextId] = christen(draft, 'actions', names)
    return {
      ...draft,
      nextId,
      players: patched(draft.players, player, ({ actions }) => ({ actions: [...actions, ...added] })),
    }
  }

export const renameAction =
  (player: number, id: number, name: string): Edit =>
  (draft) => ({
    ...draft,
    players: patched(draft.players, player, ({ actions }) => ({
      actions: patched(actions, id, () => ({ name })),
    })),
  })

export const removeAction =
  (id: number): Edit =>
  (draft) =>
    forgetActions(draft, [id])

export const addGoals =
  (names: string[]): Edit =>
  (draft) => {
    const [added, nextId] = christen(draft, 'goals', names)
    const goals = added.map((goal): DraftGoal => ({
      ...goal,
      kind: 'linear',
      pill: false,
      requires: [],
      utilities: {},
    }))
    return { ...draft, nextId, goals: [...draft.goals, ...goals] }
  }

export const changeGoal =
  (id: number, patch: Partial<DraftGoal>): Edit =>
  (draft) => ({
    ...draft,
    goals: patched(draft.goals, id, () => patch),
  })

export const removeGoal =
  (id: number): Edit =>
  (draft) => ({ ...draft, goals: without(draft.goals, id) })

/** A place in the utility grid, which has a row for each goal and a column for each player. */
export interface Cell {
  row: number
  column: number
}

export const setUtilities =
  (corner: Cell, block: Utility[][]): Edit =>
  (draft) => ({
    ...draft,
    goals: draft.goals.map((goal, row) => {
      const values = block[row - corner.row] as Utility[] | undefined
      if (!values) return goal
      const utilities = { ...goal.utilities }
      values.forEach((value, column) => (utilities[draft.players[corner.column + column].id] = value))
      return { ...goal, utilities }
    }),
  })

export const addPair: Edit = (draft) => ({
  ...draft,
  nextId: draft.nextId + 1,
  exclusive: [...draft.exclusive, { id: draft.nextId, actions: [null, null] }],
})

export const setPairAction =
  (id: number, side: number, action: number): Edit =>
  (draft) => ({
    ...draft,
    exclusive: patched(draft.exclusive, id, ({ actions }) => ({ actions: actions.with(side, action) })),
  })

export const removePair =
  (id: number): Edit =>
  (draft) => ({ ...draft, exclusive: without(draft.exclusive, id) })

/** A goal table holds no prose, so the title, the description, the mark, and what remains of briefings and quotations stay. */
export const takeGoalTable =
  (file: GameFile): Edit =>
  ({ title, description, draftedBy, players }) => {
    const namesake = <Item extends Named>(items: Item[], { name }: Named): Item | undefined =>
      items.find((item) => foldCase(item.name) === foldCase(name))
    const taken = draftOf(file)
    const withProse = taken.players.map((player) => {
      const { briefing = '', actions = [] } = namesake(players, player) ?? {}
      const quoted = actions.filter(({ quotation }) => quotation)
      return {
        ...player,
        briefing,
        actions: player.actions.map((action) => ({
          ...action,
          quotation: namesake(quoted, action)?.quotation,
        })),
      }
    })
    return { ...taken, players: withProse, title, description, draftedBy }
  }
