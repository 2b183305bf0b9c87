// A goal of the climate game requires about 20 actions, each named by a whole sentence. In such a game a prompt
// spells each action out once, beside a code such as A17, and uses the code everywhere else.
import { sum } from '../../../input/numbers'
import type { Game } from '../rules/game'

/** Below this many characters of names in the goals, codes would cost a model more effort than they save. */
const LONGEST_SPELLED_OUT = 8000
const CODE = /^A([1-9]\d*)$/i

export const usesCodes = ({ goals, actions }: Game): boolean =>
  sum(goals.flatMap(({ requires }) => requires.map((action) => actions[action].name.length))) >
    LONGEST_SPELLED_OUT && !actions.some(({ name }) => CODE.test(name))

export const codeOf = (action: number): string => `A${action + 1}`

/** Undefined for what is no code of this game. */
export function actionWithCode(game: Game, typed: string): number | undefined {
  const action = Number(CODE.exec(typed.trim())?.[1]) - 1
  return action < game.actions.length && usesCodes(game) ? action : undefined
}
