// The fields of an observation that moves change, from `time` on, in the order and with the sums of
// encoding/observer.ts. Each sum is rounded to 32 bits at every step, as a Float32Array rounds it there.
import { ActionSet, count, lowest, withoutLowest } from './action-set'
import { Episode, Seat } from './episode'
import { Table } from './memory'

type Row = Table<f32>

@inline
function add(row: Row, place: i32, amount: f64): void {
  row[place] = <f32>(<f64>row[place] + amount)
}

function mark(seat: Seat, row: Row, actions: ActionSet): void {
  for (; actions !== 0; actions = withoutLowest(actions)) row[seat.placeOfAction(lowest(actions))] = 1
}

function addUtilities(seat: Seat, row: Row, utilities: Table<f64>, share: f64): void {
  for (let p = 0; p < seat.incidence.playerCount; p++) add(row, seat.placeOf(p), share * utilities[p])
}

/** `row` is all zeros. */
export function observe(episode: Episode, scale: f64, row: Row): void {
  writeLatestOffers(episode, writeValues(episode, scale, writeTurn(episode, row)))
}

/** Like the next, it returns where its fields end. */
function writeTurn(episode: Episode, row: Row): Row {
  const seat = episode.seat
  const negotiation = seat.negotiation
  const order = negotiation.order
  const turn = episode.turn
  const proposer = row.from(2)
  const waits = proposer.from(seat.incidence.playerCount)
  const answering = waits.from(seat.incidence.playerCount)
  row[0] = <f32>(<f64>turn / negotiation.turns)
  row[1] = f32(turn >= negotiation.turns - order.length)
  if (!episode.isOver) proposer[seat.placeOf(negotiation.proposers[turn])] = 1
  for (let wait = 0; wait < order.length; wait++)
    waits[seat.placeOf(order[(turn + wait) % order.length])] = <f32>(<f64>wait / order.length)
  answering[0] = f32(episode.isAnswering)
  return answering.from(1)
}

function writeValues(episode: Episode, scale: f64, committed: Row): Row {
  const seat = episode.seat
  const incidence = seat.incidence
  const players = incidence.playerCount
  const progress = committed.from(incidence.actionCount)
  const payoffs = progress.from(incidence.goalCount)
  const offer = payoffs.from(players)
  const offerGain = offer.from(incidence.actionCount)
  const ownGain = offerGain.from(players)
  const ownerGain = ownGain.from(incidence.actionCount)
  mark(seat, committed, episode.committed)
  mark(seat, offer, episode.offer)
  for (let goal = 0; goal < incidence.goalCount; goal++) {
    const missing = seat.requires[goal] & ~episode.committed
    let open = missing & ~episode.offer
    const satisfaction = incidence.satisfaction.from(incidence.firstSatisfaction[goal])
    const utilities = incidence.utility.from(goal * players)
    progress[goal] = <f32>(1 - <f64>count(missing) / incidence.size[goal])
    const now = satisfaction[count(missing)] / scale
    const after = satisfaction[count(open)] / scale
    if (now > 0) addUtilities(seat, payoffs, utilities, now)
    if (after > now) addUtilities(seat, offerGain, utilities, after - now)
    const more = open !== 0 ? satisfaction[count(open) - 1] / scale - after : 0
    for (; more > 0 && open !== 0; open = withoutLowest(open)) {
      const place = seat.placeOfAction(lowest(open))
      add(ownGain, place, more * utilities[seat.player])
      add(ownerGain, place, more * utilities[seat.owners[lowest(open)]])
    }
  }
  return ownerGain.from(incidence.actionCount)
}

function writeLatestOffers(episode: Episode, offers: Row): void {
  const seat = episode.seat
  const players = seat.incidence.playerCount
  const answers = offers.from(players * seat.incidence.actionCount)
  for (let proposer = 0; proposer < players; proposer++) {
    if (episode.latestOffers[proposer] === 0) continue
    const place = seat.placeOf(proposer)
    const partner = episode.latestPartners[proposer]
    mark(seat, offers.from(place * seat.incidence.actionCount), episode.latestOffers[proposer])
    if (partner !== proposer)
      answers[place * players + seat.placeOf(partner)] = <f32>episode.latestAnswers[proposer]
  }
}
