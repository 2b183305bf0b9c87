// Fits the learned value's two networks by supervised learning. A row is one open action's features in some state,
// labelled with whether the action ended up committed. The first network is fitted to exact play of small games.
// The second sees features built on the first one's predictions, and is fitted to exact play and then also to
// self-play of games too large to solve.
import { FEATURES, Network, type Layers } from '../../../engine/games/commitment/agents/learned/network'
import { isSmall } from '../../../engine/games/commitment/agents/learned/planner'
import { LearnedValue } from '../../../engine/games/commitment/agents/learned/value'
import { openNegotiation, type Negotiation } from '../../../engine/games/commitment/rules/protocol'
import { costOfSolving } from '../../../engine/games/commitment/review'
import { gameOf } from '../../../engine/games/commitment/rules/source'
import { PythonRandom } from '../../../engine/core/random/python-random'
import { Adam, layersOf, randomNetwork, ROW } from './adam'
import { exactExamples, selfPlayExamples, type Example } from './examples'
import type { TrainingTask } from './tasks'

/** Seeds below this are left for measuring. */
export const FIRST_TRAINING_SEED = 1000
export const DEFAULT_GAMES = 40_000
/** The examples from the most games take about 2 GB. */
export const GAME_RANGE = [10, 200_000] as const

/** The hidden layers of the network that makes a first guess, and of the one that refines it. */
const [ROUGH, FINE] = [[8], [28, 12]]
const ROWS_PER_GAME = 80

export interface Training {
  tasks: readonly TrainingTask[]
  seed: number
  /** How many games the main network learns from by exact play. Every other stage is in proportion. */
  games: number
  /** The weights that self-play starts from if no task can be solved. */
  fallback: readonly Layers[]
  /** `done` runs from 0 to 1 in each stage. */
  onProgress?: (stage: string, done: number) => void
}

export interface Trained {
  networks: Layers[]
  /** The mean squared error of the predicted chances, on the last batches of training. */
  error: number
}

class Trainer {
  private readonly random: PythonRandom
  private readonly rows: Float32Array
  private filled = 0
  error = 0

  constructor(private readonly training: Training) {
    this.random = new PythonRandom([training.seed])
    this.rows = new Float32Array(ROW * ROWS_PER_GAME * training.games)
  }

  /**
   * Adds rows whose features build on the `earlier` networks, until `games` are played or `share` of the buffer is
   * used.
   */
  async gather(
    stage: string,
    tasks: readonly TrainingTask[],
    [games, share]: [number, number],
    earlier: readonly Network[],
    examplesOf: (negotiation: Negotiation, random: PythonRandom) => Example[],
  ): Promise<void> {
    const deck = tasks.flatMap((task) => new Array<TrainingTask>(task.weight).fill(task))
    const [first, room] = [this.filled, Math.min(this.rows.length - this.filled, share * this.rows.length)]
    for (let game = 0; game < games && this.filled + ROW <= first + room; game++) {
      const { source, settings } = deck[this.random.below(deck.length)]
      const seed = FIRST_TRAINING_SEED + this.random.below(2 ** 30)
      const negotiation = openNegotiation(await gameOf(source, seed), settings, seed)
      const value = new LearnedValue(negotiation, earlier)
      for (const example of examplesOf(negotiation, this.random)) this.addRows(value, example, first + room)
      this.training.onProgress?.(stage, Math.max(game / games, (this.filled - first) / room))
    }
  }

  private addRows(value: LearnedValue, { committed, turn, ending }: Example, end: number): void {
    for (const { action, features } of value.describe(committed, turn)) {
      if (this.filled + ROW > end) return
      this.rows.set(features, this.filled)
      this.rows[this.filled + FEATURES] = ending[action]
      this.filled += ROW
    }
  }

  fit(stage: string, start: Network | number[], steps: number): Network {
    const network = start instanceof Network ? start : randomNetwork(start, this.random)
    if (this.filled === 0) return network
    const adam = new Adam(network, this.rows.subarray(0, this.filled), this.random)
    for (let step = 0; step < steps; step++) {
      this.error += (adam.step(step / steps) - this.error) / Math.min(step + 1, 1000)
      this.training.onProgress?.(stage, step / steps)
    }
    return new Network(layersOf(network))
  }

  forgetRows(): void {
    this.filled = 0
  }
}

/** The same tasks, seed and number of games give the same weights on any machine. */
export async function train(training: Training): Promise<Trained> {
  const { tasks, games, fallback } = training
  const solvable = ({ source, settings }: TrainingTask): boolean =>
    isSmall(costOfSolving(source, settings), settings.rounds)
  const [small, large] = [tasks.filter(solvable), tasks.filter((task) => !solvable(task))]
  const trainer = new Trainer(training)
  let [rough, fine] = fallback.map((layers) => new Network(layers))
  if (small.length > 0) {
    await trainer.gather('Solving games', small, [games / 5, 0.2], [], exactExamples)
    rough = trainer.fit('Fitting the first guess', ROUGH, games / 2)
    trainer.forgetRows()
    await trainer.gather('Solving more games', small, [games, 0.92], [rough], exactExamples)
    fine = trainer.fit('Fitting to exact play', FINE, large.length > 0 ? games : 3 * games)
  }
  if (large.length > 0) {
    await trainer.gather('Playing itself', large, [games / 40, 0.08], [rough], (negotiation, random) =>
      selfPlayExamples(negotiation, [rough, fine], random),
    )
    fine = trainer.fit('Fitting to self-play too', fine, small.length > 0 ? 2 * games : games / 10)
  }
  return { networks: [rough, fine].map(layersOf), error: trainer.error }
}
