import { InputError } from '../../../input/errors'
import type { Records } from '../../../core/family'
import { FORFEIT, replayTurns, type PackedTurn } from '../rules/record'
import { makeAccount, parseTurns } from './account'
import { gradeTurns } from './grading'
import { playOn } from './play-on'
import { negotiationOf, retell } from './story'
import { makeTranscript } from './transcript'

const isPackedTurn = (turn: unknown): boolean =>
  Array.isArray(turn)
    ? turn.length > 2 && turn.every(Number.isSafeInteger) && [FORFEIT, 0, 1].includes(turn[1] as number)
    : Number.isSafeInteger(turn)

export const records: Records = {
  outcome: ['payoffs', 'committed'],
  async check(episode) {
    const { moves } = episode
    const odd = moves.findIndex((turn) => !isPackedTurn(turn))
    if (odd >= 0) throw new InputError(`Turn ${odd + 1}: This is neither a pass nor an offer.`)
    const negotiation = negotiationOf(episode)
    const { turns } = await replayTurns(negotiation, moves as PackedTurn[])
    return { over: turns.length === negotiation.turns }
  },
  playOn,
  async write(episode, { graded }) {
    const story = await retell(episode)
    return makeAccount(story, graded ? gradeTurns(story) : undefined)
  },
  read: (episode, turns) => parseTurns(negotiationOf(episode), turns),
  async transcribe(episode, { graded }) {
    const story = await retell(episode)
    return makeTranscript(story, graded ? gradeTurns(story) : undefined)
  },
}
