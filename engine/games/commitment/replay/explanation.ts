// Why a turn went as it did: what the proposer saw in each partner or pair, and what the offer was worth to its parties.
// Each player's figures come from what it believed, and from the state that it saw.
import { isEqual, memoize } from 'es-toolkit'
import type { AgentSetup, Episode } from '../../../core/episode'
import { agentAt, needsPerson } from '../../../core/lineup'
import { formatNumber, formatSigned } from '../../../input/words'
import { AGENTS } from '../agents'
import { chooseLens } from '../agents/learned/adaptive'
import { LENS_NAMES, type LensName } from '../agents/lens'
import type { LensSettings } from '../agents/lens-agent'
import { PartnerSearch } from '../agents/search'
import { counterpartsOf, membersOf } from '../rules/counterparts'
import type { Game } from '../rules/game'
import { partnersOf, type Offer, type Proposal } from '../rules/protocol'
import { partiesTo } from '../rules/record'
import { believedAt } from './perspective'
import { reasonsFor, type Reasoning } from './reasoning'
import { refusedOffers, type RefusedOffers } from './refused-offers'
import { replayEpisode, viewAt } from './replayed'
import { Viewpoint, type Gains, type WeighedOffer } from './viewpoint'

/** The best offer to a player or a pair. All of its gains are as the proposer believed them to be. */
export interface Candidate extends WeighedOffer {
  counterpart: number
  partners: number[]
  /** Whether the proposer's move went to these. */
  chosen: boolean
  /** Null where the proposer did not search, or the search never reached these. */
  search: { visits: number; meanValue: number } | null
}

export interface Worth {
  total: Record<LensName, Gains>
  /** The goals whose worth the offer changes for any party, the largest change first. */
  goals: { goal: number; gains: Record<LensName, Gains> }[]
}

export interface Explanation {
  turn: number
  /** The lens behind `candidates`: the proposer's, or the myopic one if it has none. */
  lens: LensName
  proposerHasLens: boolean
  /** The settings made this offer for the proposer's agent. */
  dictated: boolean
  /** Of the proposer and then the partners, where the agent does more than apply a fixed lens. */
  reasoning: Reasoning[]
  /** The most promising first. */
  candidates: Candidate[]
  /** To each party, as that party saw it. */
  worth: Worth
  /** The offer of exact play where the proposer's was a mistake, as the proposer saw it, and why its lens passed it over. */
  better?: { offer: Proposal; worth: Worth; reason: string }
  /** Offers to one counterpart that the proposer likes more than its best, and that a partner's own lens refuses. */
  refused: RefusedOffers & Pick<Candidate, 'counterpart' | 'partners'> & { lenses: LensName[] }
}

type Views = Record<LensName, Viewpoint>

const byLens = <Item>(make: (lens: LensName) => Item): Record<LensName, Item> =>
  Object.fromEntries(LENS_NAMES.map((lens) => [lens, make(lens)])) as Record<LensName, Item>

/** A pass names a player too. */
function namedBy(game: Game, offer: Proposal): number[] {
  const partners = partnersOf(game, offer.proposer, offer)
  return partners.length > 0 ? partners : [offer.partner]
}

function weighCandidates(view: Viewpoint, played: Proposal, settings?: LensSettings): Candidate[] {
  const { evaluator, state } = view
  const { game } = evaluator.negotiation
  const searched =
    settings?.partner === 'mcts'
      ? new PartnerSearch(evaluator, settings.simulations, settings.exploration).weighPartners(
          view.position,
          state.turn,
        )
      : []
  return counterpartsOf(evaluator.negotiation)
    .map((counterpart): Candidate => {
      const partners = membersOf(evaluator.negotiation, played.proposer, counterpart)
      const offer = evaluator.bestOffer(view.position, state.turn, counterpart)
      return {
        ...{ ...offer, counterpart, partners },
        gains: [played.proposer, ...partners].map((player) => view.gain(offer.actions, player)),
        chosen: isEqual(partners, namedBy(game, played)),
        search: searched.find((child) => child.partner === counterpart) ?? null,
      }
    })
    .sort(
      (a, b) =>
        (b.search?.visits ?? 0) - (a.search?.visits ?? 0) ||
        b.gains[0] - a.gains[0] ||
        +b.chosen - +a.chosen ||
        a.counterpart - b.counterpart,
    )
}

function worthOf(game: Game, offer: Proposal, viewsOf: (player: number) => Views): Worth {
  const sides = [offer.proposer, ...namedBy(game, offer)]
  const gainsIn = (goal?: number): Record<LensName, Gains> =>
    byLens((lens) => sides.map((player) => viewsOf(player)[lens].gain(offer.actions, player, goal)))
  const size = (gains: Record<LensName, Gains>): number =>
    Math.max(...Object.values(gains).flat().map(Math.abs))
  const goals = game.goals
    .map((_, goal) => ({ goal, gains: gainsIn(goal) }))
    .filter(({ gains }) => size(gains) > viewsOf(offer.proposer).myopic.evaluator.tolerance)
    .sort((a, b) => size(b.gains) - size(a.gains))
  return { total: gainsIn(), goals }
}

function weighBetter(offer: Proposal, played: Offer, views: Views, lens: LensName): Explanation['better'] {
  const { tolerance, negotiation } = views[lens].evaluator
  const { game, information } = negotiation
  const names = partiesTo(game, offer).map((p) => game.players[p].name)
  const worth = worthOf(game, offer, () => views)
  const gains = worth.total[lens]
  const made = views[lens].gain(played.actions, offer.proposer)
  const refuser = names.findIndex((_, side) => side > 0 && gains[side] < -tolerance)
  const compared = `it is worth ${formatSigned(gains[0])} to ${names[0]}, against ${formatSigned(made)} for the move that was made`
  const reason =
    refuser > 0
      ? `it costs ${names[refuser]} ${formatNumber(-gains[refuser])}, so a refusal was to be expected`
      : gains[0] <= made + tolerance
        ? compared
        : `${compared}, so this lens is not what passed it over`
  const believed = information === 'public' ? '' : `, and by what ${names[0]} believed,`
  return { offer, worth, reason: `Through the ${lens} lens${believed} ${reason}.` }
}

/** `counterpart` is the one whose refusals are wanted, by default that of the offer, or after a pass the better one's. */
export function explainTurn(
  episode: Episode,
  turn: number,
  counterpart?: number,
  better?: Offer,
): Explanation {
  const replayed = replayEpisode(episode)
  const { negotiation } = replayed
  const { game } = negotiation
  const played = replayed.turns[turn]
  const { proposer } = played
  // What an agent believes follows from the turns that are over, and those are the same in every seat's view.
  const state = viewAt(replayed, turn)
  const agentOf = (player: number): AgentSetup => agentAt(episode, turn, game.players[player].name)
  const viewsOf = memoize((player: number): Views => {
    const believed = believedAt(episode, negotiation, player, state)
    return byLens((name) => new Viewpoint(believed, state, name))
  })
  const lensOf = (player: number): LensName | undefined =>
    agentOf(player).use === 'adaptive'
      ? chooseLens(viewsOf(player).myopic.evaluator.negotiation.game, state.committed).lens
      : AGENTS.find(({ name }) => name === agentOf(player).use)?.lens
  const proposerHasLens = lensOf(proposer) !== undefined
  const lens = lensOf(proposer) ?? 'myopic'
  const proposing = viewsOf(proposer)[lens]
  const settings = proposerHasLens ? (agentOf(proposer).settings as LensSettings) : undefined
  const candidates = weighCandidates(proposing, played, settings)
  const usual = namedBy(game, better && played.actions.length === 0 ? { ...better, proposer } : played)
  const asked = candidates.find((candidate) =>
    counterpart === undefined ? isEqual(candidate.partners, usual) : candidate.counterpart === counterpart,
  )!
  const answering = asked.partners.map((partner) => viewsOf(partner)[lensOf(partner) ?? lens])
  const dictated = turn === 0 && negotiation.opening !== null && !needsPerson(AGENTS, agentOf(proposer))
  return {
    turn,
    lens,
    proposerHasLens,
    dictated,
    reasoning: reasonsFor(replayed, turn, agentOf, episode).filter(
      ({ player }) => !dictated || (player !== proposer && !episode.setup.settings.openingAccepted),
    ),
    candidates,
    worth: worthOf(game, played, viewsOf),
    ...(better && { better: weighBetter({ ...better, proposer }, played, viewsOf(proposer), lens) }),
    refused: {
      counterpart: asked.counterpart,
      partners: asked.partners,
      lenses: answering.map((view) => view.lens),
      ...refusedOffers(proposing, asked.partners, answering, asked.gains[0]),
    },
  }
}
