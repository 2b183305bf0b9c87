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
  consent: number
  promise: number
}

/** Of a player's open actions, only so many are bundled for any one partner. */
const MOST_ACTIONS = 6
/** What each action costs an offer in promise, so that the smaller of two like offers comes first. */
const FRICTION = 0.001

/** Its actions are `action` and those of `rest`, which few bundles ever need to list. */
interface Bundle {
  action: number
  rest: Bundle | null
  size: number
  gain: number
  consent: number
  /** The union of its actions' `links`. */
  links: number
  /** True if two of its own actions have a link in common. */
  tangled: boolean
}

const EMPTY: Bundle = { action: -1, rest: null, size: 0, gain: 0, consent: 0, links: 0, tangled: false }

/** The two sides of an offer, which are one player if it acts alone. */
interface Parties {
  proposer: number
  partner: number
  mine: Expectation
  theirs: Expectation
}

/** Picks the offers that are worth valuing. It only orders them: no move is chosen by these figures. */
export class Shortlist {
  private readonly incidence: Incidence
  /** By action: bits that it shares with any action in the same all-or-nothing goal or exclusive pair. */
  private readonly links: number[]
  /** The offer in hand: its first `size` entries, and its direct effect once it is weighed. */
  private readonly held = { actions: [] as number[], size: 0, gain: 0.0, consent: 0.0 }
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
    const prizes = game.goals.filter(({ kind }) => kind === 'all-or-nothing').map(({ requires }) => requires)
    for (const [index, linked] of [...prizes, ...game.exclusive].entries())
      for (const action of linked) this.links[action] |= 1 << (index % 30)
  }

  /** The most promising legal offers, best first. */
  draw(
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
    const { held, refusal } = this
    const { proposer, partner } = parties
    const friction = FRICTION * this.scale
    let toBeat = best.length === length ? best[length - 1].promise : -Infinity
    for (const given of own) {
      // Asking for nothing is the same as acting alone.
      for (let j = partner === proposer && given !== EMPTY ? 0 : 1; j < asked.length; j++) {
        const got = asked[j]
        let gain = given.gain + got.gain
        let consent = given.consent + got.consent
        if (given.tangled || got.tangled || (given.links & got.links) !== 0) {
          this.hold(given, got)
          if (this.incidence.hasRivals && this.holdsRivals()) continue
          this.weigh(parties)
          gain = held.gain
          consent = held.consent
        }
        const loss = (consent - Math.abs(consent)) / 2
        const promise = gain + refusal * loss - friction * (given.size + got.size)
        if (promise <= toBeat) continue
        let place = Math.min(best.length, length - 1)
        for (; place > 0 && best[place - 1].promise < promise; place--) best[place] = best[place - 1]
        this.hold(given, got)
        best[place] = { partner, actions: held.actions.slice(0, held.size), gain, consent, promise }
        if (best.length === length) toBeat = best[length - 1].promise
      }
    }
  }

  private hold(given: Bundle, got: Bundle): void {
    const { held } = this
    let size = 0
    for (let part = given; part.rest; part = part.rest) held.actions[size++] = part.action
    for (let part = got; part.rest; part = part.rest) held.actions[size++] = part.action
    held.size = size
  }

  private holdsRivals(): boolean {
    const { actions, size } = this.held
    for (let i = 1; i < size; i++)
      for (let j = 0; j < i; j++) if (this.incidence.rivalsOf[actions[i]].includes(actions[j])) return true
    return false
  }

  /** Works out what making the held actions certain, one by one, adds to each side's expected payoff. */
  private weigh({ proposer, partner, mine, theirs }: Parties): void {
    const { goalsOf, allOrNothing, perAction, utility, playerCount } = this.incidence
    const { held, certain } = this
    const { goals } = this.negotiation.game
    const myChances = mine.chances
    const theirChances = theirs.chances
    let gain = 0
    let consent = 0
    for (let i = 0; i < held.size; i++) {
      const action = held.actions[i]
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
        if (!theirs.ignored?.[goal]) consent += theirShare * utility[goal * playerCount + partner]
      }
    }
    for (let i = 0; i < held.size; i++) certain[held.actions[i]] = 0
    held.gain = gain
    held.consent = partner === proposer ? 0 : consent
  }

  private bundle(actions: readonly number[], parties: Parties): Bundle[] {
    const { held } = this
    const singles: Bundle[] = []
    for (const action of actions) {
      held.actions[0] = action
      held.size = 1
      this.weigh(parties)
      const { gain, consent } = held
      singles.push({ action, rest: EMPTY, size: 1, gain, consent, links: this.links[action], tangled: false })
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
              consent: rest.consent + one.consent,
              links: rest.links | one.links,
              tangled: rest.tangled || (rest.links & one.links) !== 0,
            },
      )
    }
    return bundles
  }
}

/** An action is of use in a deal if one side gains by it, above all if the other does not lose much. */
const usefulness = ({ gain, consent }: Bundle): number =>
  Math.max(gain, consent) + Math.min(gain, consent) / 2
