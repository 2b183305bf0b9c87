// A commitment game's moves as numbered actions. A proposer adds the game's actions to its offer one by one, and then
// names whom the offer goes to. So there is one action for each player and each of the game's, however many offers there are.
import type { Decision, Encoding } from '../../../core/encoding'
import { range } from '../../../input/numbers'
import { incidenceOf } from '../rules/incidence'
import type { Move, Negotiation, State } from '../rules/protocol'
import { Observer } from './observer'

const WHOLE_MOVES = ['pass', 'accept', 'reject']
const [PASS, ACCEPT, REJECT] = WHOLE_MOVES.keys()
const FIRST_PARTNER = WHOLE_MOVES.length

class OfferDecision implements Decision<Move> {
  private readonly actions: number[] = []
  /** The other players whose actions the offer holds. */
  private readonly asked: number[] = []

  constructor(
    private readonly observer: Observer,
    private readonly state: State,
  ) {}

  observe(into: Float32Array): void {
    this.observer.write(into, this.state, this.actions)
  }

  allows(choice: number): boolean {
    const { observer, asked } = this
    const place = choice - FIRST_PARTNER
    if (place < 0) return choice === PASS
    if (place >= observer.players) return this.canAdd(observer.actionAt(place - observer.players))
    const partner = observer.playerAt(place)
    if (asked.length > 0) return asked.includes(partner)
    return this.actions.length > 0 && observer.negotiation.present.includes(partner)
  }

  private canAdd(action: number): boolean {
    const { actions, asked, state } = this
    const { negotiation, seat } = this.observer
    const { game, budget, dealSize } = negotiation
    const { owner } = game.actions[action]
    const isHeld = (other: number): boolean => state.committed[other] === 1 || actions.includes(other)
    if (isHeld(action) || game.barred?.includes(action)) return false
    if (owner !== seat && !asked.includes(owner) && asked.length === dealSize - 1) return false
    let given = 0
    for (const other of actions) if (game.actions[other].owner === owner) given++
    return given < budget && !incidenceOf(game).rivalsOf[action].some(isHeld)
  }

  choose(choice: number): Move | undefined {
    const { observer, actions, asked } = this
    if (choice === PASS) return { partner: observer.seat, actions: [] }
    const place = choice - FIRST_PARTNER
    if (place < observer.players) {
      const partner = asked.length > 0 ? Math.min(...asked) : observer.playerAt(place)
      return { partner, actions: actions.toSorted((a, b) => a - b) }
    }
    const action = observer.actionAt(place - observer.players)
    const { owner } = observer.negotiation.game.actions[action]
    actions.push(action)
    if (owner !== observer.seat && !asked.includes(owner)) asked.push(owner)
    return undefined
  }

  pass(): Move {
    return { partner: this.observer.seat, actions: [], forfeit: true }
  }
}

const answerDecision = (observer: Observer, state: State): Decision<Move> => ({
  observe: (into) => observer.write(into, state, state.offer!.actions),
  allows: (choice) => choice === ACCEPT || choice === REJECT,
  choose: (choice) => ({ accept: choice === ACCEPT }),
  pass: () => ({ accept: false, forfeit: true }),
})

/** `negotiation` is the one that the seat believes in. */
export function encodingFor(negotiation: Negotiation, seat: number): Encoding<State, Move> {
  const { players, actions } = negotiation.game
  const observer = new Observer(negotiation, seat)
  return {
    layout: observer.layout,
    actionCount: FIRST_PARTNER + players.length + actions.length,
    actionNames: () => [
      ...WHOLE_MOVES,
      'commit alone',
      ...range(players.length - 1).map((other) => `offer to ${players[observer.playerAt(other + 1)].name}`),
      ...range(actions.length).map((place) => {
        const { owner, name } = actions[observer.actionAt(place)]
        return `add ${players[owner].name}: ${name}`
      }),
    ],
    decide: (state) => (state.offer ? answerDecision(observer, state) : new OfferDecision(observer, state)),
  }
}
