// The game and the negotiation, as `../upload.ts` hands them over.
import { list, List, Table, table } from './memory'

/** As in engine/input/numbers.ts. */
export const TOLERANCE: f64 = 1e-9

/** The fields are those of `Incidence` in rules/incidence.ts, which explains them. */
@unmanaged
export class Incidence {
  constructor(
    readonly playerCount: i32,
    readonly actionCount: i32,
    readonly goalCount: i32,
    readonly tolerance: f64,
    readonly hasRivals: bool,
    readonly actionsOf: Table<List>,
    readonly requiredActionsOf: Table<List>,
    readonly goalsOf: Table<List>,
    readonly sharedGoalsOf: Table<List>,
    readonly opposedGoalsOf: Table<List>,
    readonly rivalsOf: Table<List>,
    readonly stake: Table<List>,
    readonly size: List,
    readonly allOrNothing: List,
    readonly firstSatisfaction: List,
    readonly utility: Table<f64>,
    readonly perAction: Table<f64>,
    readonly satisfaction: Table<f64>,
  ) {}

  /** Kept here by the first lens that asks, since every episode needs them. */
  payoffWeights: Table<f64> = changetype<Table<f64>>(0)

  @inline
  isIdle(action: i32): bool {
    return (this.goalsOf[action].length | this.rivalsOf[action].length) === 0
  }

  /** `count` lists of goals, without the linear ones. */
  allOrNothingAmong(lists: Table<List>, count: i32): Table<List> {
    const kept = table<List>(count)
    for (let at = 0; at < count; at++) {
      const goals = lists[at]
      kept[at] = list(goals.length)
      for (let i = 0; i < goals.length; i++) if (this.allOrNothing[goals[i]]) kept[at].push(goals[i])
    }
    return kept
  }

  holdsRivals(actions: List): bool {
    for (let i = 1; i < actions.length; i++)
      for (let j = 0; j < i; j++) if (this.rivalsOf[actions[i]].includes(actions[j])) return true
    return false
  }
}

/**
 * The bundles of rules/bundles.ts, for the most actions that anybody can offer. Those of fewer actions are the first
 * of these, since an added action is counted from the end of its owner's list.
 */
@unmanaged
export class Bundles {
  constructor(
    /** By the number of open actions. */
    readonly counts: List,
    readonly parent: List,
    readonly addedFromEnd: List,
    readonly size: List,
  ) {}

  @inline
  added(bundle: i32, actions: List): i32 {
    return actions[actions.length - 1 - this.addedFromEnd[bundle]]
  }

  pushMembers(bundle: i32, actions: List, into: List): void {
    for (let rest = bundle; rest !== 0; rest = this.parent[rest]) into.push(this.added(rest, actions))
  }
}

@unmanaged
export class Negotiation {
  /** By turn, as far as the one that follows the last. */
  readonly proposers: Table<i32>

  constructor(
    readonly order: List,
    readonly present: List,
    /** In the order in which the search tries them. */
    readonly counterparts: List,
    readonly turns: i32,
    readonly budget: i32,
    readonly tolerance: f64,
    /** True under `ties: payoff`. */
    readonly byPayoff: bool,
    readonly leafIsLens: bool,
  ) {
    const proposers = table<i32>(turns + 1)
    for (let turn = 0; turn <= turns; turn++)
      proposers[turn] = turn < order.length ? order[turn] : proposers[turn - order.length]
    this.proposers = proposers
  }
}
