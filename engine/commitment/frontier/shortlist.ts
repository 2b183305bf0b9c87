import { bundlesOf } from '../bundles'
import type { Committed } from '../game'
import { incidenceOf, type Incidence } from '../incidence'
import type { Negotiation, Offer } from '../protocol'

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

interface Bundle {
  actions: readonly number[]
  gain: number
  consent: number
  /** The union of its actions' `links`. */
  links: number
  /** True if two of its own actions have a link in common. */
  tangled: boolean
}

const EMPTY: Bundle = { actions: [], gain: 0, consent: 0, links: 0, tangled: false }

/** Picks the offers that are worth valuing. It only orders them: no move is chosen by these figures. */
export class Shortlist {
  private readonly incidence: Incidence
  /** By action: bits that it shares with any action in the same all-or-nothing goal or exclusive pair. */
  private readonly links: number[]

  constructor(
    private readonly negotiation: Negotiation,
    private readonly scale: number,
    /** A partner's loss counts this many times against an offer. */
    private readonly refusal = 4,
  ) {
    const { game } = negotiation
    this.incidence = incidenceOf(game)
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
    const { requiredActionsOf, rivalsOf, playerCount } = this.incidence
    const isOpen = (action: number): boolean =>
      !committed[action] && !rivalsOf[action].some((rival) => committed[rival])
    const own = requiredActionsOf[proposer].filter(isOpen)
    const mine = expectationOf(proposer)
    const best: Candidate[] = []
    for (let partner = 0; partner < playerCount; partner++) {
      const alone = partner === proposer
      const asked = alone ? [] : requiredActionsOf[partner].filter(isOpen)
      if (!alone && asked.length === 0) continue
      const theirs = expectationOf(partner)
      const weigh = (actions: readonly number[]): Bundle => ({
        actions,
        gain: this.effect(actions, proposer, mine),
        consent: alone ? 0 : this.effect(actions, partner, theirs),
        links: this.links[actions[0]],
        tangled: false,
      })
      const askedBundles = this.bundle(asked.map((action) => weigh([action])))
      for (const given of this.bundle(own.map((action) => weigh([action])))) {
        // Asking for nothing is the same as acting alone.
        for (let j = alone && given !== EMPTY ? 0 : 1; j < askedBundles.length; j++) {
          const got = askedBundles[j]
          let gain = given.gain + got.gain
          let consent = given.consent + got.consent
          if (given.tangled || got.tangled || (given.links & got.links) !== 0) {
            const actions = joined(given, got)
            if (actions.some((action) => rivalsOf[action].some((rival) => actions.includes(rival)))) continue
            ;({ gain, consent } = weigh(actions))
          }
          const size = given.actions.length + got.actions.length
          const promise = gain + this.refusal * Math.min(consent, 0) - FRICTION * this.scale * size
          if (best.length === length && promise <= best[length - 1].promise) continue
          let place = Math.min(best.length, length - 1)
          for (; place > 0 && best[place - 1].promise < promise; place--) best[place] = best[place - 1]
          best[place] = { partner, actions: joined(given, got), gain, consent, promise }
        }
      }
    }
    return best
  }

  /** What making these actions certain adds to a player's expected payoff. */
  private effect(actions: readonly number[], player: number, { chances, ignored }: Expectation): number {
    const { goalsOf, allOrNothing, perAction, utility, playerCount } = this.incidence
    let total = 0
    for (let i = 0; i < actions.length; i++) {
      for (const goal of goalsOf[actions[i]]) {
        if (ignored?.[goal]) continue
        let share = 1 - chances[actions[i]]
        if (!allOrNothing[goal]) share *= perAction[goal]
        else {
          for (const other of this.negotiation.game.goals[goal].requires) {
            const place = actions.indexOf(other)
            if (place < 0 || place > i) share *= chances[other]
          }
        }
        total += share * utility[goal * playerCount + player]
      }
    }
    return total
  }

  private bundle(singles: Bundle[]): Bundle[] {
    if (singles.length > MOST_ACTIONS)
      singles.sort((a, b) => usefulness(b) - usefulness(a)).length = MOST_ACTIONS
    const { count, parent, added } = bundlesOf(singles.length, this.negotiation.budget)
    const bundles = [EMPTY]
    for (let b = 1; b < count; b++) {
      const [rest, one] = [bundles[parent[b]], singles[added[b]]]
      bundles.push(
        rest === EMPTY
          ? one
          : {
              actions: joined(one, rest),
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

function joined(first: Bundle, second: Bundle): readonly number[] {
  if (first === EMPTY || second === EMPTY) return first === EMPTY ? second.actions : first.actions
  const actions = first.actions.slice()
  for (const action of second.actions) actions.push(action)
  return actions
}
