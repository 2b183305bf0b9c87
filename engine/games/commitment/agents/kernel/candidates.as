// Move ordering for the planner: picks the few offers that are worth the cost of valuing. An offer's direct effect
// on a player is what making its actions certain adds to the payoff that the player expects after a pass. Offers
// are ranked by the proposer's gain, less a penalty for any loss to the partner. Effects add up over actions,
// unless two share an all-or-nothing goal or an exclusive pair. A bit mask detects that, and only such offers are
// worked out in full. No move is chosen by these figures.
import { Bundles } from './game'
import { higher, isNone, list, List, none, Table, table, zeroed } from './memory'
import { OutcomeModel } from './outcome-model'
import { Position } from './position'

/** What a player expects if the turn is passed. */
@unmanaged
export class Expectation {
  constructor(
    /** By action: the chance that it ends up committed. */
    readonly chances: Table<f64>,
    /** By goal: 1 if the player takes no notice of it. None if it heeds them all. */
    readonly ignored: List,
  ) {}

  @inline
  heeds(goal: i32): bool {
    return isNone(this.ignored) || this.ignored[goal] === 0
  }
}

/** An offer with its direct effect on each side, which leaves out how it would change later turns. */
@unmanaged
export class Candidate {
  gain: f64 = 0
  partnerGain: f64 = 0
  priority: f64 = 0

  constructor(
    public partner: i32,
    readonly actions: List,
  ) {}

  copy(): Candidate {
    const copy = new Candidate(this.partner, list(this.actions.length))
    for (let i = 0; i < this.actions.length; i++) copy.actions.push(this.actions[i])
    copy.gain = this.gain
    copy.partnerGain = this.partnerGain
    copy.priority = this.priority
    return copy
  }
}

/** Of a player's open actions, only so many are bundled for any one partner. ../learned/value.ts has it too. */
const MOST_ACTIONS = 6
/** What each action takes off the priority, so that the smaller of two equal offers comes first. */
const SIZE_PENALTY = 0.001
/** In a bundle's links: two of its own actions have a link in common. */
const INTERACTS = 1 << 30

/** The bundles that one side could give, with their effects if those add up. */
@unmanaged
class Basket {
  readonly actions: List = list(MOST_ACTIONS + 1)
  count: i32 = 1
  // By bundle.
  readonly gain: Table<f64> = zeroed<f64>(1 << MOST_ACTIONS)
  readonly partnerGain: Table<f64> = zeroed<f64>(1 << MOST_ACTIONS)
  /** The union of its actions' links. */
  readonly links: Table<i32> = zeroed<i32>(1 << MOST_ACTIONS)
  // Over all of them.
  mostGain: f64 = 0
  allLinks: i32 = 0
}

/** An action is of use in a deal if one side gains by it, above all if the other does not lose much. */
@inline
function usefulness(gain: f64, partnerGain: f64): f64 {
  return gain > partnerGain ? gain + partnerGain / 2 : partnerGain + gain / 2
}

@inline
function interact(a: i32, b: i32): bool {
  return ((a & b) | ((a | b) & INTERACTS)) !== 0
}

@unmanaged
export class CandidateGenerator {
  /** The first `count` are the offers that `generate` found, best first. Its next call overwrites them. */
  readonly best: Table<Candidate>
  count: i32 = 0
  /** By action: bits that it shares with any action in the same all-or-nothing goal or exclusive pair. */
  private readonly links: Table<i32>
  /** The offer being examined, with its direct effect once `weigh` has run. */
  private readonly current: Candidate = new Candidate(0, list(2 * MOST_ACTIONS))
  /** By action: 1 while it is counted as certain. */
  private readonly certain: Table<u8>
  /** By action: its direct effect alone, for the two sides in hand. */
  private readonly gainOf: Table<f64>
  private readonly partnerGainOf: Table<f64>
  private readonly own: Basket = new Basket()
  private readonly asked: Basket = new Basket()
  // The two sides of an offer, which are one player if it acts alone.
  private proposer: i32 = 0
  private partner: i32 = 0
  private mine: Expectation = none<Expectation>()
  private theirs: Expectation = none<Expectation>()

  constructor(
    private readonly outcome: OutcomeModel,
    exclusive: List,
    /** Of `MOST_ACTIONS`. */
    private readonly bundles: Bundles,
    /** The most offers that it keeps. */
    private readonly length: i32,
    /** A partner's loss counts this many times against an offer. */
    private readonly refusal: f64,
  ) {
    const incidence = outcome.incidence
    const links = zeroed<i32>(incidence.actionCount)
    let index = 0
    for (let goal = 0; goal < incidence.goalCount; goal++) {
      if (!incidence.allOrNothing[goal]) continue
      const requires = outcome.requires[goal]
      for (let i = 0; i < requires.length; i++) links[requires[i]] |= 1 << (index % 30)
      index++
    }
    for (let i = 0; i < exclusive.length; i++) links[exclusive[i]] |= 1 << ((index + (i >> 1)) % 30)
    const best = table<Candidate>(length)
    for (let i = 0; i < length; i++) best[i] = new Candidate(0, list(2 * MOST_ACTIONS))
    this.best = best
    this.links = links
    this.certain = zeroed<u8>(incidence.actionCount)
    this.gainOf = table<f64>(incidence.actionCount)
    this.partnerGainOf = table<f64>(incidence.actionCount)
  }

  /** Finds the most promising legal offers. `expectations` is by player. */
  generate(position: Position, proposer: i32, expectations: Table<Expectation>): void {
    this.count = 0
    this.proposer = proposer
    this.mine = expectations[proposer]
    for (let partner = 0; partner < this.outcome.players; partner++) {
      this.partner = partner
      this.theirs = expectations[partner]
      this.fill(this.asked, partner === proposer ? -1 : partner, position)
      if (partner !== proposer && this.asked.count === 1) continue
      this.fill(this.own, proposer, position)
      this.rank()
    }
  }

  /** Sorts the offers to one partner into `best`. */
  private rank(): void {
    const incidence = this.outcome.incidence
    const own = this.own
    const asked = this.asked
    const sizes = this.bundles.size
    const refusal = this.refusal
    const sizePenalty = SIZE_PENALTY * this.outcome.scale
    let toBeat = this.priorityToBeat()
    for (let i = 0; i < own.count; i++) {
      const links = own.links[i]
      if (!interact(links, asked.allLinks) && own.gain[i] + asked.mostGain <= toBeat) continue
      // Asking for nothing is the same as acting alone.
      for (let j = this.partner === this.proposer && i > 0 ? 0 : 1; j < asked.count; j++) {
        let gain = own.gain[i] + asked.gain[j]
        let partnerGain = own.partnerGain[i] + asked.partnerGain[j]
        if (interact(links, asked.links[j])) {
          this.list(i, j, this.current.actions)
          if (incidence.hasRivals && incidence.holdsRivals(this.current.actions)) continue
          this.weigh()
          gain = this.current.gain
          partnerGain = this.current.partnerGain
        }
        const loss = (partnerGain - abs(partnerGain)) / 2
        const priority = gain + refusal * loss - sizePenalty * (sizes[i] + sizes[j])
        if (priority <= toBeat) continue
        const kept = this.makeRoomFor(priority)
        kept.gain = gain
        kept.partnerGain = partnerGain
        this.list(i, j, kept.actions)
        toBeat = this.priorityToBeat()
      }
    }
  }

  @inline
  private priorityToBeat(): f64 {
    return this.count === this.length ? this.best[this.length - 1].priority : -Infinity
  }

  private makeRoomFor(priority: f64): Candidate {
    const best = this.best
    this.count = min(this.count + 1, this.length)
    let place = this.count - 1
    const kept = best[place]
    for (; place > 0 && best[place - 1].priority < priority; place--) best[place] = best[place - 1]
    best[place] = kept
    kept.partner = this.partner
    kept.priority = priority
    return kept
  }

  private list(given: i32, got: i32, into: List): void {
    into.length = 0
    this.bundles.pushMembers(given, this.own.actions, into)
    this.bundles.pushMembers(got, this.asked.actions, into)
  }

  /** Works out the current offer's direct effect on each side, by making its actions certain one by one. */
  private weigh(): void {
    const incidence = this.outcome.incidence
    const actions = this.current.actions
    const certain = this.certain
    const myChances = this.mine.chances
    const theirChances = this.theirs.chances
    let gain = 0.0
    let partnerGain = 0.0
    for (let i = 0; i < actions.length; i++) {
      const action = actions[i]
      const goals = incidence.goalsOf[action]
      certain[action] = 1
      for (let g = 0; g < goals.length; g++) {
        const goal = goals[g]
        let myShare = 1 - myChances[action]
        let theirShare = 1 - theirChances[action]
        if (incidence.allOrNothing[goal]) {
          const requires = this.outcome.requires[goal]
          for (let k = 0; k < requires.length; k++) {
            if (certain[requires[k]] === 1) continue
            myShare *= myChances[requires[k]]
            theirShare *= theirChances[requires[k]]
          }
        } else {
          myShare *= incidence.perAction[goal]
          theirShare *= incidence.perAction[goal]
        }
        const utilities = incidence.utility.from(goal * incidence.playerCount)
        if (this.mine.heeds(goal)) gain += myShare * utilities[this.proposer]
        if (this.theirs.heeds(goal)) partnerGain += theirShare * utilities[this.partner]
      }
    }
    for (let i = 0; i < actions.length; i++) certain[actions[i]] = 0
    this.current.gain = gain
    this.current.partnerGain = this.partner === this.proposer ? 0 : partnerGain
  }

  /** Lists a player's open actions in order or, if they are too many, the most useful of them by usefulness. */
  private choose(into: List, player: i32, position: Position): void {
    const incidence = this.outcome.incidence
    const owned = incidence.requiredActionsOf[player]
    const isTooMany = owned.length > MOST_ACTIONS && this.countOpen(owned, position) > MOST_ACTIONS
    for (let i = 0; i < owned.length; i++) {
      const action = owned[i]
      if (!this.isOpen(action, position)) continue
      this.current.actions.length = 1
      this.current.actions[0] = action
      this.weigh()
      this.gainOf[action] = this.current.gain
      this.partnerGainOf[action] = this.current.partnerGain
      let place = into.length
      for (
        ;
        isTooMany && place > 0 && this.usefulnessOf(into[place - 1]) < this.usefulnessOf(action);
        place--
      )
        into[place] = into[place - 1]
      into[place] = action
      into.length = min(into.length + 1, MOST_ACTIONS)
    }
  }

  @inline
  private usefulnessOf(action: i32): f64 {
    return usefulness(this.gainOf[action], this.partnerGainOf[action])
  }

  @inline
  private isOpen(action: i32, position: Position): bool {
    const incidence = this.outcome.incidence
    return !position.holds(action) && !(incidence.hasRivals && position.holdsAny(incidence.rivalsOf[action]))
  }

  private countOpen(actions: List, position: Position): i32 {
    let count = 0
    for (let i = 0; i < actions.length; i++) count += i32(this.isOpen(actions[i], position))
    return count
  }

  /** The empty bundle, and every bundle within the budget of the actions chosen for `player`, unless that is −1. */
  private fill(basket: Basket, player: i32, position: Position): void {
    basket.actions.length = 0
    if (player >= 0) this.choose(basket.actions, player, position)
    basket.count = this.bundles.counts[basket.actions.length]
    basket.mostGain = 0
    basket.allLinks = 0
    for (let bundle = 1; bundle < basket.count; bundle++) {
      const rest = this.bundles.parent[bundle]
      const action = this.bundles.added(bundle, basket.actions)
      const links = this.links[action]
      basket.gain[bundle] = basket.gain[rest] + this.gainOf[action]
      basket.partnerGain[bundle] = basket.partnerGain[rest] + this.partnerGainOf[action]
      basket.links[bundle] = basket.links[rest] | links | (basket.links[rest] & links ? INTERACTS : 0)
      basket.mostGain = higher(basket.mostGain, basket.gain[bundle])
      basket.allLinks |= basket.links[bundle]
    }
  }
}
