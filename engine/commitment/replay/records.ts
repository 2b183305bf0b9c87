import { z } from 'zod'
import type { Records } from '../../family'
import { parse } from '../../schema'
import { FORFEIT } from '../record'
import { makeAccount, parseTurns } from './account'
import { gradeTurns } from './grading'
import { playOn } from './play-on'
import { isOver, negotiationOf, retell } from './story'
import { makeTranscript } from './transcript'

const packedTurns = z.array(
  z.union([z.int(), z.tuple([z.int(), z.literal([FORFEIT, 0, 1]), z.int()], z.int())]),
)

export const records: Records = {
  outcome: ['payoffs', 'committed'],
  async check(episode) {
    parse(packedTurns, episode.moves)
    return { over: isOver(await retell(episode)) }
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
