import { messageOf } from '../../engine/errors'
import { familyNamed } from '../../engine/families'
import type { Family, GameSource, Score, Setup, Table } from '../../engine/family'
import { packGame, type PackedGame } from './keys'

/** Some games from one source. It carries all that is needed to play them, anywhere. */
export interface Batch {
  source: GameSource
  setups: Setup[]
  games: { seed: number; episodes: { setup: number; repeat: number }[] }[]
}

export type EpisodeResult = ({ moves: string } & Score) | { error: string }

/** In the order of the batch. `game` is absent for a game file, which the store has already. */
export type BatchResult = { game?: PackedGame; episodes: EpisodeResult[] }[]

export interface Executor {
  /** How many batches it can play at once. */
  capacity: number
  run(batch: Batch): Promise<BatchResult>
  close(): void
}

function checkVersions(family: Family, setup: Setup): void {
  const current = [setup.agent, ...Object.values(setup.seats ?? {})].every(({ use, version }) =>
    family.agents.some((kind) => kind.name === use && kind.version === version),
  )
  if (!current || setup.version !== family.version) {
    throw new Error('It was planned for another version of the rules or the agent. Run the spec again.')
  }
}

async function playEpisode(table: Table, setup: Setup, repeat: number): Promise<EpisodeResult> {
  try {
    checkVersions(familyNamed(setup.family), setup)
    const start = performance.now()
    const moves = await table.play(setup, repeat)
    const seconds = (performance.now() - start) / 1000
    const { payoffs, metrics } = table.score(setup, moves)
    return { moves: JSON.stringify(moves), payoffs, metrics: { ...metrics, seconds } }
  } catch (error) {
    return { error: messageOf(error) }
  }
}

/** An episode that throws becomes a failure with its reason, and the rest go on. */
export async function playBatch({ source, setups, games }: Batch): Promise<BatchResult> {
  const results: BatchResult = []
  for (const { seed, episodes } of games) {
    try {
      const table = await familyNamed(setups[0].family).open(source, seed)
      const played: EpisodeResult[] = []
      for (const { setup, repeat } of episodes) played.push(await playEpisode(table, setups[setup], repeat))
      results.push({ game: 'generate' in source ? packGame(table.file) : undefined, episodes: played })
    } catch (error) {
      results.push({ episodes: episodes.map(() => ({ error: messageOf(error) })) })
    }
  }
  return results
}
