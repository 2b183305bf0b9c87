// The platform's games as arrays. docs/encodings.md describes each field and action.
import { layOut, type Decision, type Encoding } from '../../../core/encoding'
import type { Move } from '../action'
import type { PlatformView } from '../platform/view'
import { surplusOf, type Limits, type Terms } from '../terms'
import { termsEncoding, type Draft } from './terms'

const TYPES = ['noop', 'accept', 'reject', 'offer'] as const
const TYPE_NAMES = ['pass', 'accept', 'reject', 'offer']
const [, ACCEPT, , OFFER] = TYPES.keys()
const THEIR_MOVES: readonly string[] = ['offer', 'reject', 'noop']

/** Deals lie close to the BATNA, so a surplus is given in this share of it. */
const SURPLUS_UNIT = 0.1

export function platformEncoding(limits: Limits): Encoding<PlatformView, Move> {
  const form = termsEncoding(limits)
  const layout = layOut({
    valuation: form.shape,
    batna: [1],
    time: [1],
    last_round: [1],
    proposals_left: [1],
    they_moved: [1],
    their_move: [THEIR_MOVES.length],
    standing: [2],
    own: form.shape,
    theirs: form.shape,
    draft: form.shape,
    surplus: [3],
    choice: [form.length],
  })
  const { at } = layout

  function writeView(into: Float32Array, view: PlatformView, surplus: (terms: Terms) => number): void {
    const { round, rounds, own, theirs, batna } = view
    form.writeValuation(into, at.valuation, view.valuation)
    into[at.batna] = Math.sign(batna) * Math.log10(1 + Math.abs(batna))
    into[at.time] = (round - 1) / rounds
    into[at.last_round] = +(round === rounds)
    into[at.proposals_left] = view.proposalsLeft / rounds
    const latest = view.history.findLast(({ by }) => by === 'them')
    into[at.they_moved] = +(latest?.round === round)
    if (latest && THEIR_MOVES.includes(latest.type))
      into[at.their_move + THEIR_MOVES.indexOf(latest.type)] = 1
    if (own) {
      form.writeTerms(into, at.own, own)
      into[at.standing] = 1
      into[at.surplus] = surplus(own)
    }
    if (theirs) {
      form.writeTerms(into, at.theirs, theirs.terms)
      into[at.standing + 1] = 1
      into[at.surplus + 1] = theirs.surplus / unitOf(view)
    }
  }

  function decide(view: PlatformView): Decision<Move> {
    const surplus = (terms: Terms): number => surplusOf(view.valuation, terms, view.batna) / unitOf(view)
    let draft: Draft | undefined
    let chosen = 0
    return {
      observe(into) {
        writeView(into, view, surplus)
        if (!draft) return
        form.writeTerms(into, at.draft, draft.terms())
        // A package has no value until its last issue is chosen.
        if (limits.kind !== 'issues') into[at.surplus + 2] = surplus(draft.terms())
        into[at.choice + chosen] = 1
      },
      allows(action) {
        if (draft) return action >= TYPES.length && draft.allows(action - TYPES.length)
        if (action === OFFER) return view.proposalsLeft > 0
        return action === ACCEPT ? view.theirs !== null : action < TYPES.length
      },
      choose(action) {
        if (action === OFFER) return void (draft = form.draft(view))
        if (!draft) return { type: TYPES[action] }
        draft.take(action - TYPES.length)
        return ++chosen < form.length ? undefined : { type: 'offer', ...draft.terms() }
      },
      pass: () => ({ type: 'noop' }),
    }
  }

  const names = [...TYPE_NAMES, ...form.choices]
  return { layout, actionCount: names.length, actionNames: () => names, decide }
}

const unitOf = ({ batna }: PlatformView): number => SURPLUS_UNIT * Math.abs(batna) || 1
