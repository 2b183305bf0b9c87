import type { Episode } from '../../../../engine/core/episode'
import { measureYardsticks } from '../../../../engine/games/commitment/metrics'
import { exactLines, type ExactDeal } from '../../../../engine/games/commitment/replay/exact-lines'
import { explainTurn } from '../../../../engine/games/commitment/replay/explanation'
import { gradeTurns, solveRest, type Grade } from '../../../../engine/games/commitment/replay/grading'
import { hintsFor } from '../../../../engine/games/commitment/replay/play-on'
import { negotiationOf, retell } from '../../../../engine/games/commitment/replay/story'

export interface Grading {
  /** The first turn that is graded, or null if none is. */
  from: number | null
  grades: (Grade | null)[]
  exactLines: (ExactDeal[] | null)[]
}

async function grade(episode: Episode): Promise<Grading> {
  const story = await retell(episode)
  const solution = solveRest(story)
  return {
    from: solution?.from ?? null,
    grades: gradeTurns(story, solution),
    exactLines: solution ? exactLines(story, solution) : [],
  }
}

export const COMMITMENT_TASKS = {
  grade,
  explainTurn,
  hintsFor,
  noNegotiation: (episode: Episode): number[] =>
    measureYardsticks(negotiationOf(episode), false).noNegotiation,
}
