// The planner against another commit: `npm run bench planner -- --against COMMIT`.
import { CLIMATE_FILE } from '../support/reference'
import { targetAgainst } from './against'
import { compareEpisodes, LARGE_GAMES } from './agent-turns'
import type { Measure } from './measure'

export default async (): Promise<Measure[]> => {
  const compare = (work: string, spec: object) =>
    compareEpisodes(`planner, ${work}`, { agents: ['planner'], ...spec }, targetAgainst('25cd48a', 3))
  const large = await compare('large episode', { games: [LARGE_GAMES], seeds: 10 })
  if (!CLIMATE_FILE) return large
  return [
    ...large,
    ...(await compare('climate episode', { games: [{ file: CLIMATE_FILE }], rounds: 9, seeds: 1 })),
  ]
}
