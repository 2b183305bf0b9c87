import { totalmem } from 'node:os'
import { agentsOf, type Episode, type GameSource, type Lineup, type Setup } from '../../engine/core/episode'
import type { ExternalAgents } from '../../engine/core/external'
import { gameFrom, type Family } from '../../engine/core/family'
import type { Score } from '../../engine/core/metrics'
import { play, progressOf, type Playthrough, type PlayOptions } from '../../engine/core/play'
import { familyNamed, familyOf } from '../../engine/games'
import { messageOf } from '../../engine/input/errors'
import { Halt } from '../agents/faults'
import { packGame, type PackedGame } from '../formats/keys'
import { packRecord, type EpisodeResult, type Played } from '../store/episodes'
import { loadSolver } from './solver'

/** Some games from one source. It carries all that is needed to play them, anywhere. */
export interface Batch {
  source: GameSource
  setups: Setup[]
  games: { seed: number; episodes: { setup: number; repeat: number }[] }[]
}

/** In the order of the batch. `game` is absent for a game file, which the store has already. */
export type BatchResult = { game?: PackedGame; episodes: EpisodeResult[] }[]

export interface Executor {
  /** How many batches it can play at once. */
  capacity: number
  /** The bytes that they may take together, if not this machine's share. */
  memory?: number
  /** Set by the runner, for an executor whose capacity can grow. */
  onGrowth?: () => void
  run(batch: Batch): Promise<BatchResult>
  close(): void
}

let memory: number | undefined

/** Half of this machine's memory, or of what a container or a batch system allows. */
export const memoryForPlay = (): number =>
  (memory ??= Math.min(totalmem(), process.constrainedMemory() || Infinity) / 2)

/** Plays one episode from its first turn. */
export type Player = (episode: Episode) => Promise<Played>

/** Whether this Parley has the rules and the built-in agents that the setup names, in the same versions. */
export const isCurrent = ({ spec }: Family, setup: Setup): boolean =>
  setup.version === spec.version &&
  agentsOf(setup).every(
    ({ use, version, outside }) =>
      outside || spec.agents.some((kind) => kind.name === use && kind.version === version),
  )

export const scoreOf = async (played: Playthrough, lineup: Lineup): Promise<Score> =>
  played.match.score(played, lineup, loadSolver)

export async function playTimed(
  episode: Episode,
  external?: ExternalAgents,
  beforeAsking?: PlayOptions['beforeAsking'],
): Promise<Played> {
  const family = familyOf(episode)
  if (!isCurrent(family, episode.setup))
    throw new Error('It was planned for another version of the rules or the agent. Run the spec again.')
  const start = performance.now()
  const played = await play(family, episode, { external, beforeAsking })
  const seconds = (performance.now() - start) / 1000
  const { payoffs, metrics } = await scoreOf(played, episode.setup)
  // Both objects are new, and copying them would take a twentieth of a small episode.
  metrics.seconds = seconds
  return Object.assign(packRecord(progressOf(played)), { payoffs, metrics })
}

/** A lens of the user's own is found in the settings of the machine that plays. */
const compute: Player = async (episode) => {
  const hasLens = agentsOf(episode.setup).some(({ outside }) => outside)
  return playTimed(
    episode,
    hasLens ? (await import('../agents/lens-file')).lensFilesOf(episode.setup) : undefined,
  )
}

function failure(error: unknown): EpisodeResult {
  if (error instanceof Halt) throw error
  return { error: messageOf(error) }
}

/** An episode that throws becomes a failure with its reason, and the rest go on. Only a `Halt` stops them. */
export async function playBatch({ source, setups, games }: Batch, player = compute): Promise<BatchResult> {
  const results: BatchResult = []
  for (const { seed, episodes } of games) {
    try {
      const game = await gameFrom(familyNamed(setups[0].family), source, seed)
      const played: EpisodeResult[] = []
      for (const { setup, repeat } of episodes)
        played.push(await player({ setup: setups[setup], seed, repeat, game, moves: [] }).catch(failure))
      results.push({ game: 'generate' in source ? packGame(game) : undefined, episodes: played })
    } catch (error) {
      results.push({ episodes: episodes.map(() => failure(error)) })
    }
  }
  return results
}
