import { DemandModel } from './demand-model'
import { higher, Table, table, zeroed } from './memory'
import { OutcomeModel } from './outcome-model'

/** As in ../learned/network.ts. */
export const FEATURES = 28
const DEMAND = 9
const GOALS = 21

/** Squeezes any number into −1 to 1. */
@inline
function soft(x: f64): f32 {
  return <f32>(x / (1 + abs(x)))
}

@inline
function flag(holds: bool): f32 {
  return <f32>i32(holds)
}

/** Describes each open action by numbers that mean the same in a game of any size, however it is numbered. */
@unmanaged
export class Features {
  /** `FEATURES` numbers for each open action in turn. */
  readonly rows: Table<f32>
  private readonly demand: DemandModel
  /** By player: how many others propose after its last turn, as a share of all. */
  private readonly followers: Table<f64>

  constructor(private readonly outcome: OutcomeModel) {
    const order = outcome.negotiation.order
    const followers = zeroed<f64>(outcome.players)
    for (let place = 0; place < order.length; place++)
      followers[order[place]] = 1 - <f64>(place + 1) / order.length
    this.rows = table<f32>(FEATURES * outcome.incidence.actionCount)
    this.demand = new DemandModel(outcome)
    this.followers = followers
  }

  describe(): void {
    const outcome = this.outcome
    const isAfresh = outcome.updateWorth()
    if (isAfresh) this.demand.estimate()
    else this.demand.reviseCounterparts()
    for (let i = 0; i < outcome.openCount; i++) {
      const action = outcome.open[i]
      const row = this.rows.from(i * FEATURES)
      if (isAfresh) {
        this.describeOwner(action, row)
        this.describeDemand(action, i, row.from(DEMAND))
        this.describeGoals(action, row.from(GOALS))
      }
      // These two alone change with the chances when no worth does.
      row[DEMAND + 10] = <f32>this.demand.counterpart[i]
      row[GOALS + 5] = <f32>(2 * outcome.chance[action] - 1)
    }
  }

  /** Features 0 to 8: the action's worth to its owner, and whether the owner has the turns to commit it. */
  private describeOwner(action: i32, row: Table<f32>): void {
    const outcome = this.outcome
    const tolerance = outcome.tolerance
    const budget = outcome.negotiation.budget
    const owner = outcome.owner[action]
    const turnsLeft = outcome.turnsLeft[owner]
    const worth = outcome.worth.from(owner)
    const own = worth[action * outcome.players]
    const first = outcome.firstOpen[owner]
    const end = outcome.firstOpen[owner + 1]
    let preferred = 0
    for (let i = first; i < end; i++)
      preferred += i32(worth[outcome.open[i] * outcome.players] > own + tolerance)
    row[0] = soft((2 * own) / outcome.scale)
    row[1] = flag(own > tolerance)
    row[2] = flag(own < -tolerance)
    row[3] = flag(turnsLeft > 0)
    row[4] = <f32>(1 - 1 / <f64>max(1, min(turnsLeft, 4)))
    row[5] = <f32>this.followers[owner]
    row[6] = flag(own > tolerance) * flag(preferred < turnsLeft * budget)
    row[7] = soft(<f64>(end - first - 1) / budget)
    row[8] = soft(<f64>preferred / budget)
  }

  /** Features 9 to 20: its worth to the other players, the deals that it could be part of, and the time left. */
  private describeDemand(action: i32, place: i32, row: Table<f32>): void {
    const outcome = this.outcome
    const demand = this.demand
    const players = outcome.players
    const scale = outcome.scale
    const owner = outcome.owner[action]
    const worth = outcome.worth.from(action * players)
    let keenest = f64x2.splat(0)
    let keen = 0
    let total = 0.0
    for (let p = 0; p < players; p++) {
      const counts = i32(p !== owner) & i32(outcome.turnsLeft[p] !== 0)
      const gain = worth[p] * counts
      total += gain
      keen += i32(gain > outcome.tolerance)
      keenest = f64x2.pmax(keenest, f64x2.splat(gain))
    }
    row[0] = soft(f64x2.extract_lane(keenest, 0) / scale)
    row[1] = soft(<f64>keen / 2)
    row[2] = soft(total / (players * scale))
    row[3] = <f32>(1 - demand.unclaimed[place])
    row[4] = <f32>(1 - demand.leftToOwner[place])
    row[5] = <f32>demand.offered[place]
    row[6] = soft(demand.asked[place])
    row[7] = soft(<f64>demand.swapsOut[place])
    row[8] = soft(<f64>demand.swapsIn[place])
    row[9] = soft((2 * demand.bestSwap[place]) / scale)
    row[11] = soft(<f64>min(outcome.negotiation.turns - outcome.turn, 4 * players) / outcome.openCount)
  }

  /**
   * Features 21 to 27: what its goals pay its owner for certain or in prospect, and how near they are to complete.
   */
  private describeGoals(action: i32, row: Table<f32>): void {
    const outcome = this.outcome
    const scale = outcome.scale
    const owner = outcome.owner[action]
    const goals = outcome.allOrNothingGoalsOf[action]
    let certain = outcome.linear[action * outcome.players + owner]
    let upside = 0.0
    let downside = 0.0
    let nearest = 0.0
    let likeliest = 0.0
    for (let g = 0; g < goals.length; g++) {
      const utility = outcome.incidence.utility[goals[g] * outcome.players + owner]
      const missing = <f64>outcome.missing[goals[g]]
      if (missing === 1) certain += utility
      else {
        if (utility > 0) upside += utility / missing
        else downside -= utility / missing
        nearest = higher(nearest, 2 / missing)
        likeliest = higher(likeliest, outcome.restOf(goals[g], action))
      }
    }
    row[0] = soft((4 * certain) / scale)
    row[1] = soft(upside / scale)
    row[2] = soft(downside / scale)
    row[3] = <f32>nearest
    row[4] = <f32>likeliest
    row[6] = flag(certain < -outcome.tolerance)
  }
}
