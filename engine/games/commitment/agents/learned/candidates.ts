// Move ordering for the planner: picks the few offers that are worth the cost of valuing. An offer's direct effect
// on a player is what making its actions certain adds to the payoff that the player expects after a pass. Offers
// are ranked by the proposer's gain, less a penalty for any loss to the partner. Effects add up over actions,
// unless two share an all-or-nothing goal or an exclusive pair. A bit mask detects that, and only such offers are
// worked out in full. No move is chosen by these figures.
import { bundlesOf } from '../../rules/bundles'
import type { Committed } from '../../rules/game'
import { incidenceOf, type Incidence } from '../../rules/incidence'
import type { Negotiation, Offer } from '../../rules/protocol'

/** What a player expects if the turn is passed. */
export interface Expectation {
  /** By action: the chance that it ends up committed. */
  chances: readonly number[]
  /** By goal: true if the player takes no notice of it. */
  ignored?: readonly boolean[]
}

/** An offer with its direct effect on each side, which leaves out how it would change later turns. */
export interface Candidate extends Offer {
  gain: number
  partnerGain: number
  priority: number
}

/** Of a player's open actions, only so many are bundled for any one partner. */
const MOST_ACTIONS = 6
/** What each action takes off the priority, so that the smaller of two equal offers comes first. */
const SIZE_PENALTY = 0.001

/** A linked list of actions, `action` and then `rest`, since few bundles ever need them as an array. */
interface Bundle {
  action: number
  rest: Bundle | null
  size: number
  gain: number
  partnerGain: number
  /** The union of its actions' `links`. */
  links: number
  /** True if two of its own actions have a link in common. */
  interacts: boolean
}

const EMPTY: Bundle = { action: -1, rest: null, size: 0, gain: 0, partnerGain: 0, links: 0, interacts: false }

/** The two sides of an offer, which are one player if it acts alone. */
interface Parties {
  proposer: number
  partner: number
  mine: Expectation
  theirs: Expectation
}

export class CandidateGenerator {
  private readonly incidence: Incidence
  /** By action: bits that it shares with any action in the same all-or-nothing goal or exclusive pair. */
  private readonly links: number[]
  /** The offer being examined: the first `size` of `actions`, and its direct effect once `weigh` has run. */
  private readonly current = { actions: [] as number[], size: 0, gain: 0.0, partnerGain: 0.0 }
  /** By action: 1 while it is counted as certain. */
  private readonly certain: Uint8Array

  constructor(
    private readonly negotiation: Negotiation,
    private readonly scale: number,
    /** A partner's loss counts this many times against an offer. */
    private readonly refusal = 4,
  ) {
    const { game } = negotiation
    this.incidence = incidenceOf(game)
    this.certain = new Uint8Array(game.actions.length)
    this.links = game.actions.map(() => 0)
    const allOrNothingGoals = game.goals
      .filter(({ kind }) => kind === 'all-or-nothing')
      .map(({ requires }) => requires)
    for (const [index, linked] of [...allOrNothingGoals, ...game.exclusive].entries())
      for (const action of linked) this.links[action] |= 1 << (index % 30)
  }

  /** The most promising legal offers, best first. */
  generate(
    committed: Committed,
    proposer: number,
    expectationOf: (player: number) => Expectation,
    length: number,
  ): Candidate[] {
    const { requiredActionsOf, rivalsOf, hasRivals, playerCount } = this.incidence
    const isOpen = (action: number): boolean =>
      !committed[action] && !(hasRivals && rivalsOf[action].some((rival) => committed[rival]))
    const own = requiredActionsOf[proposer].filter(isOpen)
    const mine = expectationOf(proposer)
    const best: Candidate[] = []
    for (let partner = 0; partner < playerCount; partner++) {
      const asked = partner === proposer ? [] : requiredActionsOf[partner].filter(isOpen)
      if (partner !== proposer && asked.length === 0) continue
      const parties = { proposer, partner, mine, theirs: expectationOf(partner) }
      this.rank(this.bundle(own, parties), this.bundle(asked, parties), parties, best, length)
    }
    return best
  }

  /** Sorts the offers to one partner into `best`, which keeps at most `length`. */
  private rank(own: Bundle[], asked: Bundle[], parties: Parties, best: Candidate[], length: number): void {
    const { current, refusal } = this
    const { proposer, partner } = parties
    const sizePenalty = SIZE_PENALTY * this.scale
    let toBeat = best.length === length ? best[length - 1].priority : -Infinity
    for (const given of own) {
      // Asking for nothing is the same as acting alone.
      for (let j = partner === proposer && given !== EMPTY ? 0 : 1; j < asked.length; j++) {
        const got = asked[j]
        let gain = given.gain + got.gain
        let partnerGain = given.partnerGain + got.partnerGain
        if (given.interacts || got.interacts || (given.links & got.links) !== 0) {
          this.setCurrent(given, got)
          if (this.incidence.hasRivals && this.holdsRivals()) continue
          this.weigh(parties)
          gain = current.gain
          partnerGain = current.partnerGain
        }
        const loss = (partnerGain - Math.abs(partnerGain)) / 2
        const priority = gain + refusal * loss - sizePenalty * (given.size + got.size)
        if (priority <= toBeat) continue
        let place = Math.min(best.length, length - 1)
        for (; place > 0 && best[place - 1].priority < priority; place--) best[place] = best[place - 1]
        this.setCurrent(given, got)
        best[place] = {
          partner,
          actions: current.actions.slice(0, current.size),
          gain,
          partnerGain,
          priority,
        }
        if (best.length === length) toBeat = best[length - 1].priority
      }
    }
  }

  private setCurrent(given: Bundle, got: Bundle): void {
    const { current } = this
    let size = 0
    for (let part = given; part.rest; part = part.rest) current.actions[size++] = part.action
    for (let part = got; part.rest; part = part.rest) current.actions[size++] = part.action
    current.size = size
  }

  private holdsRivals(): boolean {
    const { actions, size } = this.current
    for (let i = 1; i < size; i++)
      for (let j = 0; j < i; j++) if (this.incidence.rivalsOf[actions[i]].includes(actions[j])) return true
    return false
  }

  /** Works out the current offer's direct effect on each side, by making its actions certain one by one. */
  private weigh({ proposer, partner, mine, theirs }: Parties): void {
    const { goalsOf, allOrNothing, perAction, utility, playerCount } = this.incidence
    const { current, certain } = this
    const { goals } = this.negotiation.game
    const myChances = mine.chances
    const theirChances = theirs.chances
    let gain = 0
    let partnerGain = 0
    for (let i = 0; i < current.size; i++) {
      const action = current.actions[i]
      certain[action] = 1
      for (const goal of goalsOf[action]) {
        let myShare = 1 - myChances[action]
        let theirShare = 1 - theirChances[action]
        if (allOrNothing[goal]) {
          for (const other of goals[goal].requires) {
            if (certain[other] === 1) continue
            myShare *= myChances[other]
            theirShare *= theirChances[other]
          }
        } else {
          myShare *= perAction[goal]
          theirShare *= perAction[goal]
        }
        if (!mine.ignored?.[goal]) gain += myShare * utility[goal * playerCount + proposer]
        if (!theirs.ignored?.[goal]) partnerGain += theirShare * utility[goal * playerCount + partner]
      }
    }
    for (let i = 0; i < current.size; i++) certain[current.actions[i]] = 0
    current.gain = gain
    current.partnerGain = partner === proposer ? 0 : partnerGain
  }

  /** The empty bundle, and every bundle within the budget of the most useful of `actions`. */
  private bundle(actions: readonly number[], parties: Parties): Bundle[] {
    const { current } = this
    const singles: Bundle[] = []
    for (const action of actions) {
      current.actions[0] = action
      current.size = 1
      this.weigh(parties)
      const { gain, partnerGain } = current
      singles.push({
        action,
        rest: EMPTY,
        size: 1,
        gain,
        partnerGain,
        links: this.links[action],
        interacts: false,
      })
    }
    if (singles.length > MOST_ACTIONS)
      singles.sort((a, b) => usefulness(b) - usefulness(a)).length = MOST_ACTIONS
    const { count, parent, added } = bundlesOf(singles.length, this.negotiation.budget)
    const bundles = [EMPTY]
    for (let b = 1; b < count; b++) {
      const rest = bundles[parent[b]]
      const one = singles[added[b]]
      bundles.push(
        rest === EMPTY
          ? one
          : {
              action: one.action,
              rest,
              size: rest.size + 1,
              gain: rest.gain + one.gain,
              partnerGain: rest.partnerGain + one.partnerGain,
              links: rest.links | one.links,
              interacts: rest.interacts || (rest.links & one.links) !== 0,
            },
      )
    }
    return bundles
  }
}

/** An action is of use in a deal if one side gains by it, above all if the other does not lose much. */
const usefulness = ({ gain, partnerGain }: Bundle): number =>
  Math.max(gain, partnerGain) + Math.min(gain, partnerGain) / 2
