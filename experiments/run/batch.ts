import { totalmem } from 'node:os'
import type { GameSource, Setup } from '../../engine/core/episode'
import type { Guests } from '../../engine/core/external'
import type { Family, Table } from '../../engine/core/family'
import { agentsOf } from '../../engine/core/lineup'
import type { Score } from '../../engine/core/metrics'
import { familyNamed } from '../../engine/games'
import { messageOf } from '../../engine/input/errors'
import { Halt } from '../agents/faults'
import { packGame, type PackedGame } from '../formats/keys'
import type { EpisodeResult, Played } from '../store/episodes'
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

export type Player = (table: Table, setup: Setup, seed: number, repeat: number) => Promise<Played>

function checkVersions(family: Family, setup: Setup): void {
  const current = agentsOf(setup).every(
    ({ use, version, outside }) =>
      outside || family.agents.some((kind) => kind.name === use && kind.version === version),
  )
  if (!current || setup.version !== family.version) {
    throw new Error('It was planned for another version of the rules or the agent. Run the spec again.')
  }
}

export const scoreOf = async (table: Table, setup: Setup, moves: unknown[]): Promise<Score> =>
  table.score(setup, moves, table.needsSolver?.(setup) ? await loadSolver() : undefined)

export async function playTimed(
  table: Table,
  setup: Setup,
  repeat: number,
  guests?: Guests,
): Promise<Played> {
  checkVersions(familyNamed(setup.family), setup)
  const start = performance.now()
  const moves = await table.play(setup, repeat, guests)
  const seconds = (performance.now() - start) / 1000
  const { payoffs, metrics } = await scoreOf(table, setup, moves)
  return { moves: JSON.stringify(moves), payoffs, metrics: { ...metrics, seconds } }
}

/** A lens of the user's own is found in the settings of the machine that plays. */
const compute: Player = async (table, setup, _, repeat) => {
  const hasLens = agentsOf(setup).some(({ outside }) => outside)
  return playTimed(
    table,
    setup,
    repeat,
    hasLens ? (await import('../agents/lens-file')).lensGuests(setup) : undefined,
  )
}

function failure(error: unknown): EpisodeResult {
  if (error instanceof Halt) throw error
  return { error: messageOf(error) }
}

/** An episode that throws becomes a failure with its reason, and the rest go on. Only a `Halt` stops them. */
export async function playBatch({ source, setups, games }: Batch, play = compute): Promise<BatchResult> {
  const results: BatchResult = []
  for (const { seed, episodes } of games) {
    try {
      const table = await familyNamed(setups[0].family).open(source, seed)
      const played: EpisodeResult[] = []
      for (const { setup, repeat } of episodes)
        played.push(await play(table, setups[setup], seed, repeat).catch(failure))
      results.push({ game: 'generate' in source ? packGame(table.file) : undefined, episodes: played })
    } catch (error) {
      results.push({ episodes: episodes.map(() => failure(error)) })
    }
  }
  return results
}
