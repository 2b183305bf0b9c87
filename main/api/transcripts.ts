import { z } from 'zod'
import { agentAt, describeAgent } from '../../engine/core/lineup'
import { replay } from '../../engine/core/play'
import { dateOf, describeDate } from '../../engine/core/talk'
import { familyOf } from '../../engine/games'
import { loadTrunk } from '../../experiments/store/branches'
import { searchMessages } from '../../experiments/store/message-search'
import { getSweep } from '../../experiments/store/sweeps'
import { query, rowId } from './procedure'

export const transcripts = {
  searchMessages: query(
    z.object({
      text: z.string().trim().min(1, 'Type the words to look for.'),
      sweep: rowId.optional(),
      offset: z.int().min(0),
      count: z.int().min(1).max(100),
    }),
    (search, { store }) =>
      store.read(() => {
        const sweep = search.sweep && getSweep(store, search.sweep).id
        const { hits, ...counts } = searchMessages(store, { ...search, sweep })
        const described = hits.map((hit) => {
          const episode = loadTrunk(store, hit.key)
          const family = familyOf(episode)
          const { match, states } = replay(family, episode)
          return {
            ...hit,
            game: episode.label,
            seed: episode.seed,
            date: describeDate(dateOf(match, states.at(-1), hit.turn)),
            agent: describeAgent(family.spec.agents, agentAt(episode, hit.turn, hit.from)),
          }
        })
        return { ...counts, hits: described }
      }),
  ),
}
