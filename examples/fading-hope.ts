// A lens for Parley: hopeful while there is time, and myopic at the end.
//
//   parley agents add fading-hope --lens examples/fading-hope.ts
//   parley agents check fading-hope

interface Game {
  players: { name: string; actions: number[] }[]
  goals: { kind: 'linear' | 'all-or-nothing'; requires: number[]; utilities: number[] }[]
}

/** The defaults. Each can be an axis of a sweep: `{ use: fading-hope, hope: [0, 0.5, 1] }`. */
export const parameters = { hope: 0.5 }

/** Estimates each player's final payoff. `state[action]` is 1 where the action is committed. */
export function value(game: Game, state: Uint8Array, turnsLeft: number, params: typeof parameters): number[] {
  const values = game.players.map(() => 0)
  for (const { kind, requires, utilities } of game.goals) {
    let missing = 0
    for (const action of requires) missing += 1 - state[action]
    const done = 1 - missing / requires.length
    const earned = kind === 'linear' || missing === 0 ? done : 0
    // A goal looks likelier the further it has come, and the more turns there are for each missing action.
    const hoped = (1 - earned) * params.hope * done * (turnsLeft / (turnsLeft + missing))
    for (let player = 0; player < values.length; player++)
      values[player] += utilities[player] * (earned + hoped)
  }
  return values
}
