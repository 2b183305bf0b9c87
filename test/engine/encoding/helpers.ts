import { mapValues } from 'es-toolkit'
import type { Decision, Encoding } from '../../../engine/core/encoding'
import type { Match } from '../../../engine/core/match'
import type { PythonRandom } from '../../../engine/core/random/python-random'
import { range } from '../../../engine/input/numbers'

export function fieldsOf({ layout }: Encoding, decision: Decision): Record<string, number[]> {
  const vector = new Float32Array(layout.size)
  decision.observe(vector)
  return mapValues(layout.fields, (shape, name) => [
    ...vector.subarray(layout.at[name], layout.at[name] + shape.reduce((a, b) => a * b)),
  ])
}

export const allowedIn = ({ actionCount }: Encoding, decision: Decision) =>
  range(actionCount).filter((action) => decision.allows(action))

export function decisionAt(match: Match, state: unknown, seat = match.toMove(state)!) {
  const encoding = match.training!.encoding(seat)
  return { encoding, decision: encoding.decide(match.observe(state, seat)) }
}

/** Every move that the masks lead to. It fails on a choice after which nothing is allowed. */
export function reachableMoves(match: Match, state: unknown, taken: number[] = []): any[] {
  const after = (actions: number[]) => {
    const { encoding, decision } = decisionAt(match, state)
    return { move: actions.map((action) => decision.choose(action)).at(-1), encoding, decision }
  }
  const { move, encoding, decision } = after(taken)
  if (move !== undefined) return [move]
  const allowed = allowedIn(encoding, decision)
  if (allowed.length === 0) throw new Error(`Nothing is allowed after ${taken}.`)
  return allowed.flatMap((action) => reachableMoves(match, state, [...taken, action]))
}

/** Plays to the end with allowed actions. `look` sees each decision before each action. */
export function playAtRandom(
  match: Match,
  random: PythonRandom,
  look: (seen: ReturnType<typeof decisionAt> & { state: any; taken: number[] }) => void = () => {},
) {
  const history = { moves: [] as any[], states: [match.start()] as any[] }
  for (let state = history.states[0]; match.toMove(state) !== null; history.states.push(state)) {
    const { encoding, decision } = decisionAt(match, state)
    let move: unknown
    for (const taken: number[] = []; move === undefined; move = decision.choose(taken.at(-1)!)) {
      look({ encoding, decision, state, taken })
      const allowed = allowedIn(encoding, decision)
      taken.push(allowed[random.below(allowed.length)])
    }
    history.moves.push(move)
    state = match.apply(state, move)
  }
  return history
}
