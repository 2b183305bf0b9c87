// A set of actions, as a bit for each, in a game that has at most 64.
import { List } from './memory'

export type ActionSet = u64

@inline
export function only(action: i32): ActionSet {
  return (<u64>1) << action
}

@inline
export function has(set: ActionSet, action: i32): bool {
  return (set & only(action)) !== 0
}

@inline
export function count(set: ActionSet): i32 {
  return <i32>popcnt(set)
}

/** A loop takes the `lowest` of a set, and goes on `withoutLowest`. */
@inline
export function lowest(set: ActionSet): i32 {
  return <i32>ctz(set)
}

@inline
export function withoutLowest(set: ActionSet): ActionSet {
  return set & (set - 1)
}

export function setOf(actions: List): ActionSet {
  let set: ActionSet = 0
  for (let i = 0; i < actions.length; i++) set |= only(actions[i])
  return set
}

export function listOf(set: ActionSet, into: List): List {
  into.length = 0
  for (; set !== 0; set = withoutLowest(set)) into.push(lowest(set))
  return into
}
