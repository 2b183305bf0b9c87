// Why a turn went as it did: what the proposer saw in each partner, and what the offer was worth to both.
import type { AgentSetup, Episode } from '../../../core/episode'
import { agentOfSeat, lineupAt } from '../../../core/lineup'
import { formatNumber, formatSigned } from '../../../input/words'
import { AGENTS } from '../agents'
import { LensEvaluator } from '../agents/evaluator'
import { chooseLens } from '../agents/learned/adaptive'
import { LENS_NAMES, type LensName } from '../agents/lens'
import type { LensSettings } from '../agents/lens-agent'
import { PartnerSearch } from '../agents/search'
import { needsAnswer, offerFault, type Offer, type Proposal } from '../rules/protocol'
import { liveActions } from '../solvers/endgame'
import { bundlesFor } from '../solvers/offers'
import { reasonsFor, type Reasoning } from './reasoning'
import { replayEpisode, type Replayed } from './replayed'

const REFUSED_SHOWN = 3
/** Of each side's bundles, the search for refused offers pairs at most this many. */
const BUNDLES_PAIRED = 250

/** How much an offer raises the lens values of the proposer and of the partner. */
export type Gains = [proposer: number, partner: number]

export interface WeighedOffer extends Offer {
  gains: Gains
}

export interface Candidate extends WeighedOffer {
  /** Null where the proposer did not search, or the search never reached this partner. */
  search: { visits: number; meanValue: number } | null
}

export interface Worth {
  total: Record<LensName, Gains>
  /** The goals whose worth the offer changes for either side, the largest change first. */
  goals: { goal: number; gains: Record<LensName, Gains> }[]
}

export interface Explanation {
  turn: number
  /** The lens behind `candidates`: the proposer's, or the myopic one if it has none. */
  lens: LensName
  proposerHasLens: boolean
  /** Of the proposer and then the partner, where the agent does more than apply a fixed lens. */
  reasoning: Reasoning[]
  /** Each partner's best offer, the most promising first. */
  candidates: Candidate[]
  worth: Worth
  /** The offer of exact play, where the proposer's was a mistake, and how its lens came to pass that over. */
  better?: { offer: Proposal; worth: Worth; reason: string }
  /** Offers to one partner that the proposer likes more than its best, and that the partner's lens refuses. */
  refused: { partner: number; lens: LensName; offers: WeighedOffer[]; exhaustive: boolean }
}

/** One turn through one lens. */
class Viewpoint {
  readonly evaluator: LensEvaluator

  constructor(
    private readonly replayed: Replayed,
    private readonly turn: number,
    lens: LensName,
  ) {
    this.evaluator = new LensEvaluator(replayed.negotiation, lens)
  }

  /** The rise in a player's value, or in one goal's part of it. */
  gain(actions: readonly number[], player: number, goal?: number): number {
    const lens = this.evaluator.lensAt(this.turn)
    const before = this.evaluator.locate(this.replayed.states[this.turn])
    const after = this.evaluator.after(before, actions)
    return goal === undefined
      ? lens.value(after, player) - lens.value(before, player)
      : lens.worth(after, goal, player) - lens.worth(before, goal, player)
  }
}

function weighCandidates(
  replayed: Replayed,
  turn: number,
  view: Viewpoint,
  settings?: LensSettings,
): Candidate[] {
  const { evaluator } = view
  const { proposer, partner: chosen } = replayed.turns[turn]
  const position = evaluator.locate(replayed.states[turn])
  const searched =
    settings?.partner === 'mcts'
      ? new PartnerSearch(evaluator, settings.simulations, settings.exploration).weighPartners(position, turn)
      : []
  return replayed.negotiation.game.players
    .map((_, partner): Candidate => {
      const { actions } = evaluator.bestOffer(position, turn, partner)
      const gains: Gains = [view.gain(actions, proposer), view.gain(actions, partner)]
      return { partner, actions, gains, search: searched.find((child) => child.partner === partner) ?? null }
    })
    .sort(
      (a, b) =>
        (b.search?.visits ?? 0) - (a.search?.visits ?? 0) ||
        b.gains[0] - a.gains[0] ||
        +(b.partner === chosen) - +(a.partner === chosen),
    )
}

function worthOf(
  replayed: Replayed,
  { proposer, partner, actions }: Proposal,
  views: Record<LensName, Viewpoint>,
): Worth {
  const gainsIn = (goal?: number): Record<LensName, Gains> =>
    byLens((lens) => [views[lens].gain(actions, proposer, goal), views[lens].gain(actions, partner, goal)])
  const size = (gains: Record<LensName, Gains>): number =>
    Math.max(...Object.values(gains).flat().map(Math.abs))
  const goals = replayed.negotiation.game.goals
    .map((_, goal) => ({ goal, gains: gainsIn(goal) }))
    .filter(({ gains }) => size(gains) > views.myopic.evaluator.tolerance)
    .sort((a, b) => size(b.gains) - size(a.gains))
  return { total: gainsIn(), goals }
}

function refusedOffers(
  { negotiation, states, turns }: Replayed,
  turn: number,
  best: Candidate,
  [proposing, answering]: Viewpoint[],
): { offers: WeighedOffer[]; exhaustive: boolean } {
  const [{ proposer }, { partner }] = [turns[turn], best]
  if (partner === proposer) return { offers: [], exhaustive: true }
  const state = { turn, committed: states[turn], offer: null }
  const { tolerance } = proposing.evaluator
  const live = new Set(liveActions(negotiation, state.committed))
  const sides = [proposer, partner].map((player) =>
    bundlesFor(negotiation.game, player, live, negotiation.budget)
      .map((actions) => ({ actions, gain: proposing.gain(actions, proposer) }))
      .sort((a, b) => b.gain - a.gain),
  )
  const refused: WeighedOffer[] = []
  for (const own of sides[0].slice(0, BUNDLES_PAIRED)) {
    for (const theirs of sides[1].slice(0, BUNDLES_PAIRED)) {
      const actions = [...own.actions, ...theirs.actions]
      const gain = proposing.gain(actions, proposer)
      if (gain <= best.gains[0] + tolerance || offerFault(negotiation, state, { partner, actions })) continue
      const answer = answering.gain(actions, partner)
      if (answer < -tolerance) refused.push({ partner, actions, gains: [gain, answer] })
    }
  }
  const lead = (a: number, b: number): number => (Math.abs(a - b) > tolerance ? b - a : 0)
  refused.sort(
    (a, b) =>
      lead(a.gains[0], b.gains[0]) || lead(a.gains[1], b.gains[1]) || a.actions.length - b.actions.length,
  )
  // An offer that is no better for either side than one already listed tells nothing new.
  const offers: WeighedOffer[] = []
  for (const offer of refused)
    if (offers.length === 0 || offer.gains[1] > offers.at(-1)!.gains[1] + tolerance) offers.push(offer)
  return {
    offers: offers.slice(0, REFUSED_SHOWN),
    exhaustive: sides.every((side) => side.length <= BUNDLES_PAIRED),
  }
}

const byLens = <Item>(make: (lens: LensName) => Item): Record<LensName, Item> =>
  Object.fromEntries(LENS_NAMES.map((lens) => [lens, make(lens)])) as Record<LensName, Item>

function weighBetter(
  replayed: Replayed,
  turn: number,
  offer: Proposal,
  views: Record<LensName, Viewpoint>,
  lens: LensName,
): Explanation['better'] {
  const [proposer, partner] = [offer.proposer, offer.partner].map(
    (p) => replayed.negotiation.game.players[p].name,
  )
  const worth = worthOf(replayed, offer, views)
  const [gain, theirs] = worth.total[lens]
  const made = views[lens].gain(replayed.turns[turn].actions, offer.proposer)
  const { tolerance } = views[lens].evaluator
  const compared = `it is worth ${formatSigned(gain)} to ${proposer}, against ${formatSigned(made)} for the move that was made`
  const reason =
    theirs < -tolerance && needsAnswer(offer)
      ? `it costs ${partner} ${formatNumber(-theirs)}, so a refusal was to be expected`
      : gain <= made + tolerance
        ? compared
        : `${compared}, so this lens is not what passed it over`
  return { offer, worth, reason: `Through the ${lens} lens ${reason}.` }
}

/** `partner` is the one whose refusals are wanted, by default that of the offer, or after a pass the better one's. */
export function explainTurn(episode: Episode, turn: number, partner?: number, better?: Offer): Explanation {
  const replayed = replayEpisode(episode)
  const played = replayed.turns[turn]
  const agentOf = (player: number): AgentSetup =>
    agentOfSeat(lineupAt(episode, turn), replayed.negotiation.game.players[player].name)
  const lensOf = ({ use }: AgentSetup): LensName | undefined =>
    use === 'adaptive'
      ? chooseLens(replayed.negotiation.game, replayed.states[turn]).lens
      : AGENTS.find(({ name }) => name === use)?.lens
  const agent = agentOf(played.proposer)
  const proposerHasLens = lensOf(agent) !== undefined
  const lens = lensOf(agent) ?? 'myopic'
  const views = byLens((name) => new Viewpoint(replayed, turn, name))
  const settings = proposerHasLens ? (agent.settings as LensSettings) : undefined
  const candidates = weighCandidates(replayed, turn, views[lens], settings)
  const asked = candidates.find(
    (candidate) =>
      candidate.partner === (partner ?? (played.actions.length > 0 ? played : (better ?? played)).partner),
  )!
  const answering = lensOf(agentOf(asked.partner)) ?? lens
  return {
    turn,
    lens,
    proposerHasLens,
    reasoning: reasonsFor(replayed, turn, agentOf),
    candidates,
    worth: worthOf(replayed, played, views),
    ...(better && {
      better: weighBetter(replayed, turn, { ...better, proposer: played.proposer }, views, lens),
    }),
    refused: {
      partner: asked.partner,
      lens: answering,
      ...refusedOffers(replayed, turn, asked, [views[lens], views[answering]]),
    },
  }
}
