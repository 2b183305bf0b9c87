// Backward induction on ranks, which makes the choices of `Induction` many times as fast and in less memory.
//
// Induction only compares payoffs, so each player's are replaced by their ranks, small integers that vector
// instructions compare eight at a time. Payoffs within the tolerance share a rank. That is not always an order: a
// may tie with b, and b with c, while c beats a. So every rank is checked, and such a game is left to `Induction`.
//
// Each player has one table, which gives for each state the rank of the ending that exact play reaches from it. A
// turn is solved a tile of neighbouring states at a time. The proposer chooses an offer in each, and then a state with
// a deal takes, in place, the ranks of the state that it leads to. So tables are read in order and never looked up.
// Only the choices are kept, usually a byte for each state and turn, and an ending is found by following them.
import { range } from '../../../../input/numbers'
import { proposerAt, type Negotiation } from '../../rules/protocol'
import type { Endgame, MaskedOffer, Strategy } from '../endgame'
import { workspaceOf } from './kernel'
import { layOut, MOST_NARROW, OFFER_BYTES } from './layout'
import { rankPayoffs } from './ranks'
import { abandon, resetCounters, workThrough, type Helpers, type Job } from './schedule'

export interface RankedOptions {
  helpers?: Helpers
  /** Ranks take 32 bits even where 16 would do. */
  wide?: boolean
  /** The states of a tile and of a task, from 16 up, so that a small game can have many of each. */
  grain?: number
  /** Told how many turns are solved. */
  onTurn?: (solved: number) => void
}

/** Returns where each proposer's offers begin. */
function writeOffers(offers: MaskedOffer[][], { buffer }: WebAssembly.Memory, offersAt: number): number[] {
  const words = new Int32Array(buffer, offersAt)
  let written = 0
  return offers.map((own) => {
    for (const { actions, barredBy, partner, second } of own) {
      words[written++] = actions
      words[written++] = barredBy
      words[written++] = partner
      words[written++] = second
    }
    return offersAt + 4 * written - OFFER_BYTES * own.length
  })
}

/** Null if the payoffs have no ranks, or the kernel cannot run here. */
export function solveByRanks(
  negotiation: Negotiation,
  endgame: Endgame,
  firstTurn: number,
  { helpers, wide: asked = false, grain, onTurn }: RankedOptions = {},
): Strategy | null {
  const { turns } = negotiation
  const offers = endgame.offers.map((own) => own.length)
  const [players, round, threads] = [offers.length, negotiation.order.length, 1 + (helpers?.count ?? 0)]
  const layout = layOut({
    states: endgame.stateCount,
    players,
    turns: turns - firstTurn,
    round,
    offers,
    threads,
    grain,
  })
  const workspace = workspaceOf(layout.bytes, threads > 1)
  const wide =
    workspace && rankPayoffs(endgame, workspace, layout, asked || Math.max(...offers) > MOST_NARROW)
  if (!workspace || wide === null) return null

  const { kernel, memory, reused } = workspace
  const offersAt = writeOffers(endgame.offers, memory, layout.offersAt)
  const proposers = range(turns - firstTurn).map((back) => proposerAt(negotiation, turns - 1 - back))
  const job: Job = {
    ...{ memory, layout, wide, players, round, threads },
    turns: proposers.map((proposer) => ({
      proposer,
      offersAt: offersAt[proposer],
      offers: offers[proposer],
    })),
  }
  resetCounters(job)
  let solved: number
  try {
    for (let thread = 1; thread < threads; thread++) helpers!.start(job, thread)
    solved = workThrough(job, kernel, 0, onTurn)
  } catch (error) {
    abandon(job)
    throw error
  }

  const { states, choicesAt, choiceBytes } = layout
  const written = new (choiceBytes === 1 ? Uint8Array : Uint32Array)(
    memory.buffer,
    choicesAt,
    solved * states,
  )
  return strategyFrom(endgame, proposers, reused ? written.slice() : written, {
    states,
    solved,
    round,
    turns,
  })
}

/** `proposers` and `choices` go by turn from the last. Turns before those `solved` repeat the earliest round. */
function strategyFrom(
  { offers }: Endgame,
  proposers: number[],
  choices: Uint8Array | Uint32Array,
  { states, solved, round, turns }: Record<'states' | 'solved' | 'round' | 'turns', number>,
): Strategy {
  const offer = (state: number, turn: number): MaskedOffer | undefined => {
    const back = turns - 1 - turn
    const table = back < solved ? back : solved - round + ((back - solved) % round)
    const choice = choices[table * states + state]
    return choice === 0 ? undefined : offers[proposers[back]][choice - 1]
  }
  return {
    offer,
    ending(state, from) {
      for (let turn = from; turn < turns; turn++) state |= offer(state, turn)?.actions ?? 0
      return state
    },
  }
}
