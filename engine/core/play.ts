// The one way in which an episode is played: in sweeps, in branches, by people and from the library.
import type { AgentSetup, Episode, StoredMoves } from './episode'
import { isAsked, type ExternalAgents } from './external'
import type { Family } from './family'
import { agentAt, needsPerson } from './lineup'
import { applyChecked, drive, historyOf, type History } from './machine'
import { trainingOf, type Match, type OnProgress } from './match'
import type { FailedReply, Respondent } from './question'
import {
  carriedBy,
  checkMessages,
  messageFor,
  talkOf,
  type Message,
  type Speech,
  type TalkMode,
} from './talk'
import { messageIn, withTalk } from './talk-question'

/** An episode as far as it has gone. */
export interface Playthrough<State = unknown, Move = unknown, View = unknown> extends History<State, Move> {
  match: Match<State, Move, View>
  messages: Message[]
  /** Whose move it is. Null once the game is over. */
  awaits: AgentSetup | null
}

/** The same as plain data, for the store and for other threads. */
export interface Progress extends Required<StoredMoves>, Pick<Playthrough, 'messages' | 'awaits'> {}

export interface PlayOptions {
  /** Without them, play stops at the first move that is an external agent's. */
  external?: ExternalAgents
  /** The first move that falls to a person. Play stops at the next. */
  move?: unknown
  /** What the person says with it. */
  speech?: Speech
  /** For a trainer, which makes one agent's moves itself and needs no question. */
  learner?: { use: string; move: () => Promise<unknown> }
  /** Called before each wait for a model or a program, so that the moves so far can be kept. */
  beforeAsking?: (progress: Progress) => void
  onProgress?: OnProgress
}

function agentToMove(match: Match, episode: Episode, state: unknown): AgentSetup | null {
  const seat = match.toMove(state)
  return seat === null ? null : agentAt(episode, match.turn(state), match.seats[seat])
}

export function progressOf({ match, moves: played, messages, awaits }: Playthrough): Progress {
  const { moves, pending = null } = match.encode(played)
  return { moves, pending, messages: [...messages], awaits }
}

/** Checks a record by playing its moves again. No agent is run. Faults are input errors that name the turn. */
export function replay<State, Move, View>(
  family: Family<State, Move, View>,
  episode: Episode,
): Playthrough<State, Move, View> {
  const match = family.open(episode.game, episode.setup.settings, episode.seed)
  const { moves, states } = historyOf(match, match.decode(episode))
  const messages = carriedBy(match, { moves, states }, episode.messages ?? [])
  return { moves, states, match, messages, awaits: agentToMove(match, episode, states.at(-1)) }
}

/** As `replay`, for a record from a file or a page, all of whose messages must have been sent with its moves. */
export function replayChecked(family: Family, episode: Episode): Playthrough {
  const played = replay(family, episode)
  checkMessages(played.match, talkOf(episode.setup.settings), played, episode.messages ?? [])
  return played
}

/** Each move of a record, with the turn, the seat and the agent that made it. */
export function movers(
  family: Family,
  episode: Episode,
): { turn: number; seat: string; agent: AgentSetup; move: unknown }[] {
  const { match, moves, states } = replay(family, episode)
  return moves.map((move, place) => {
    const [turn, seat] = [match.turn(states[place]), match.seats[match.toMove(states[place])!]]
    return { turn, seat, agent: agentAt(episode, turn, seat), move }
  })
}

/**
 * The moves that come of one question: whatever the rules record of failed replies, and then the move, if any.
 * The move's message joins the playthrough's.
 */
async function ask<State, Move>(
  { match, messages }: Playthrough<State, Move>,
  talk: TalkMode,
  seat: number,
  state: State,
  respond: Respondent,
): Promise<Move[]> {
  const view = match.observe(state, seat)
  const silent = match.question(view, seat)
  const question = talk === 'off' ? silent : withTalk(silent, match, talk, state, messages)
  let message: Message | undefined
  const after = (failed: readonly FailedReply[]): State =>
    question.onFailure(failed, false).reduce((before, move) => match.apply(before, move), state)
  const { move, failed } = await respond({
    ...question,
    seat: match.seats[seat],
    turn: (failed) => match.turn(after(failed)),
    encoded() {
      const encoding = trainingOf(match).encoding(seat)
      return { encoding, decision: encoding.decide(view) }
    },
    read(reply) {
      const move = question.read(reply)
      // An illegal move is refused here, where it can still be asked for again.
      match.apply(state, move)
      if (talk !== 'off') message = messageIn(reply, move, question, match, talk, state)
      return move
    },
  })
  if (move === null) return question.onFailure(failed, true)
  if (message) messages.push({ ...message, turn: match.turn(after(failed)) })
  return [...question.onFailure(failed, false), move]
}

/** Plays on from the episode's moves, until the game ends or a move falls to somebody who is not at hand. */
export async function play<State, Move, View>(
  family: Family<State, Move, View>,
  episode: Episode,
  options: PlayOptions = {},
): Promise<Playthrough<State, Move, View>> {
  return playOn(family, episode, replay(family, episode), options)
}

/** As `play`, for a caller that watches the episode's `playthrough` grow. */
export async function playOn<State, Move, View>(
  family: Family<State, Move, View>,
  episode: Episode,
  playthrough: Playthrough<State, Move, View>,
  { external, move, speech, learner, beforeAsking, onProgress }: PlayOptions,
): Promise<Playthrough<State, Move, View>> {
  const { match } = playthrough
  const talk = talkOf(episode.setup.settings)
  const given = move === undefined || move === null ? [] : [move as Move]
  const answered: Move[] = []

  type Chooser = (state: State) => Move | null | Promise<Move>
  function chooser(agent: AgentSetup, seat: number): Chooser {
    if (needsPerson(family.spec.agents, agent)) {
      return (state) => {
        if (given.length === 0) return null
        applyChecked(match, state, given[0])
        if (speech) playthrough.messages.push(messageFor(match, talk, state, given[0], speech))
        return given.pop()!
      }
    }
    if (agent.use === learner?.use) return learner.move as () => Promise<Move>
    if (agent.outside && !external) return () => null
    if (isAsked(agent)) {
      return async (state) => {
        beforeAsking?.(progressOf({ ...playthrough, awaits: agent }))
        answered.push(...(await ask(playthrough, talk, seat, state, external!.respondent(agent))))
        return answered.shift()!
      }
    }
    const own = match.agent(agent, {
      seat,
      repeat: episode.repeat,
      lens: agent.outside && external!.lens(agent),
      onProgress,
    })
    return (state) => own.move(match.observe(state, seat))
  }

  // An agent is made on its first move, and keeps its seat for as long as the lineup says.
  const seated: { agent: AgentSetup; choose: Chooser }[] = []
  await drive(
    match,
    (seat, state) => {
      if (answered.length > 0) return answered.shift()!
      const agent = agentAt(episode, match.turn(state), match.seats[seat])
      const dictated = match.dictated?.(state)
      if (dictated !== undefined && !needsPerson(family.spec.agents, agent)) return dictated
      if (seated[seat]?.agent !== agent) seated[seat] = { agent, choose: chooser(agent, seat) }
      return seated[seat].choose(state)
    },
    playthrough,
  )
  playthrough.awaits = agentToMove(match, episode, playthrough.states.at(-1))
  return playthrough
}
