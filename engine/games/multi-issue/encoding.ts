// A multi-issue game as arrays. A deal is chosen one issue at a time. docs/encodings.md describes each field and action.
import { bestUtility, choicesOf, dealOf, worstUtility } from '../../core/additive'
import { layOut, seenFrom, type Decision, type Encoding } from '../../core/encoding'
import { range } from '../../input/numbers'
import { backedIn, isFinal, moverOf, supportersOf, type Agenda, type Move, type View } from './rules/machine'

const WHOLE_MOVES = ['accept', 'walk']
const [ACCEPT, WALK] = WHOLE_MOVES.keys()

/** A division of items has up to this many options an issue, by its seed, and all must have one layout. */
const FEWEST_COLUMNS = 5

export function encodingFor(agenda: Agenda, seat: number): Encoding<View, Move> {
  const { issues, names, turns, voting } = agenda
  const [parties, isVote] = [names.length, agenda.protocol === 'vote']
  const columns = Math.max(FEWEST_COLUMNS, ...issues.map(({ options }) => options.length))
  const deal = [issues.length, columns]
  const layout = layOut({
    options: deal,
    scores: deal,
    reservation: [1],
    discount: [1],
    vote: [1],
    lead: [parties],
    vetoes: [parties],
    quorum: [1],
    time: [1],
    last_turn: [1],
    next: [parties],
    standing: deal,
    maker: [parties],
    supporters: [parties],
    latest: [parties, ...deal],
    latest_utility: [parties],
    draft: deal,
    utility: [2],
    choice: [issues.length],
  })
  const { at } = layout
  const mark = (into: Float32Array, start: number, seats: readonly number[]): void =>
    seats.forEach((other) => (into[start + seenFrom(seat, other, parties)] = 1))

  function observe(into: Float32Array, { own, state }: View, draft: readonly number[]): void {
    const worst = worstUtility(own.scores)
    const span = bestUtility(own.scores) - worst || 1
    const scores = own.scores.map((options) => {
      const least = Math.min(...options)
      return options.map((score) => (score - least) / span)
    })
    /** Gives the utility of these choices, from 0 for the worst deal to 1 for the best. */
    const writeDeal = (start: number, choices: readonly number[]): number =>
      choices.reduce((utility, choice, issue) => {
        into[start + issue * columns + choice] = 1
        return utility + scores[issue][choice]
      }, 0)
    scores.forEach((options, issue) => {
      into.set(options, at.scores + issue * columns)
      into.fill(1, at.options + issue * columns, at.options + issue * columns + options.length)
    })
    into[at.reservation] = (own.reservation - worst) / span
    into[at.discount] = own.discount
    if (isVote) {
      into[at.vote] = 1
      into[at.quorum] = voting.quorum / parties
      mark(into, at.lead, [voting.lead])
      mark(into, at.vetoes, voting.vetoes)
    }
    into[at.time] = state.turn / turns
    into[at.last_turn] = +(isVote ? isFinal(agenda, state.turn) : state.turn + parties >= turns)
    if (state.turn + 1 < turns) mark(into, at.next, [moverOf(agenda, state.turn + 1)])
    if (state.standing !== null) {
      into[at.utility] = writeDeal(at.standing, choicesOf(issues, state.standing))
      mark(into, at.maker, [state.maker])
      mark(into, at.supporters, supportersOf(agenda, state))
    }
    const unseen = new Set(range(parties))
    for (let step = state.last; step && unseen.size > 0; step = step.before.last) {
      const [backed, row] = [backedIn(step), seenFrom(seat, step.seat, parties)]
      if (backed === null || !unseen.delete(step.seat)) continue
      const start = at.latest + row * issues.length * columns
      into[at.latest_utility + row] = writeDeal(start, choicesOf(issues, backed))
    }
    into[at.utility + 1] = writeDeal(at.draft, draft)
    into[at.choice + draft.length] = 1
  }

  function decide(view: View): Decision<Move> {
    const { standing } = view.state
    const draft: number[] = []
    return {
      observe: (into) => observe(into, view, draft),
      allows(action) {
        if (action > WALK) return action - WHOLE_MOVES.length < issues[draft.length].options.length
        return draft.length === 0 && (action === ACCEPT ? standing !== null : !isVote)
      },
      choose(action) {
        if (action === WALK) return { type: 'walk' }
        // In a vote, a party backs a deal by tabling it too.
        if (action === ACCEPT) return isVote ? { type: 'offer', deal: standing! } : { type: 'accept' }
        draft.push(action - WHOLE_MOVES.length)
        return draft.length < issues.length ? undefined : { type: 'offer', deal: dealOf(issues, draft) }
      },
      pass: () => ({ type: 'forfeit' }),
    }
  }

  return {
    layout,
    actionCount: WHOLE_MOVES.length + columns,
    actionNames: () => [...WHOLE_MOVES, ...range(columns).map((option) => `option ${option + 1}`)],
    decide,
  }
}
