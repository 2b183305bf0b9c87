import { FEATURES, Network, type Layers } from '../../../engine/games/commitment/agents/learned/network'
import { range } from '../../../engine/input/numbers'
import type { PythonRandom } from '../../../engine/core/random/python-random'

/** Each row is an action's features, and then 1 if it ended up committed or else 0. */
export const ROW = FEATURES + 1

const BATCH = 128
const RATE = 0.01
const [MOMENTUM, SMOOTHING] = [0.9, 0.995]
const DIGITS = 1e4

export function randomNetwork(hidden: readonly number[], random: PythonRandom): Network {
  const sizes = [FEATURES, ...hidden, 1]
  const draw = (inputs: number): number => (random.below(2001) / 1000 - 1) * Math.sqrt(3 / inputs)
  return new Network(
    sizes
      .slice(1)
      .map((units, l) => range(units).map(() => [...range(sizes[l]).map(() => draw(sizes[l])), 0])),
  )
}

/** Rounded, to keep the file short. */
export function layersOf({ sizes, weights }: Network): Layers {
  return weights.map((flat, layer) => {
    const row = sizes[layer] + 1
    const rounded = [...flat].map((weight) => Math.round(weight * DIGITS) / DIGITS + 0)
    return range(sizes[layer + 1]).map((unit) => rounded.slice(unit * row, (unit + 1) * row))
  })
}

/** Fits a network with the Adam optimiser, on mini-batches drawn at random. */
export class Adam {
  private readonly gradients: Float64Array[]
  private readonly means: Float64Array[]
  private readonly squares: Float64Array[]
  /** By layer and unit: the derivative of the loss by the unit's weighted sum. */
  private readonly delta: Float64Array[]

  constructor(
    private readonly network: Network,
    private readonly rows: Float32Array,
    private readonly random: PythonRandom,
  ) {
    const like = (arrays: ArrayLike<number>[]): Float64Array[] =>
      arrays.map(({ length }) => new Float64Array(length))
    this.gradients = like(network.weights)
    this.means = like(network.weights)
    this.squares = like(network.weights)
    this.delta = like(network.outputs)
  }

  /** `done` runs from 0 to 1 over the fit, and sets the rate. Gives the batch's mean squared error. */
  step(done: number): number {
    let squared = 0
    for (let i = 0; i < BATCH; i++) {
      const from = ROW * this.random.below(this.rows.length / ROW)
      const error = this.network.chance(this.rows, from) - this.rows[from + FEATURES]
      squared += error * error
      this.propagateBack(error, from)
    }
    this.update(RATE * Math.min(50 * done, 1 - done))
    return squared / BATCH
  }

  private propagateBack(error: number, from: number): void {
    const { sizes, weights, outputs } = this.network
    this.delta[weights.length - 1][0] = error
    for (let layer = weights.length - 1; layer >= 0; layer--) {
      const count = sizes[layer]
      const inputs = layer === 0 ? this.rows : outputs[layer - 1]
      const start = layer === 0 ? from : 0
      const gradient = this.gradients[layer]
      const below = layer === 0 ? undefined : this.delta[layer - 1].fill(0)
      for (let unit = 0; unit < sizes[layer + 1]; unit++) {
        const delta = this.delta[layer][unit]
        if (delta === 0) continue
        const at = unit * (count + 1)
        for (let i = 0; i < count; i++) gradient[at + i] += delta * inputs[start + i]
        gradient[at + count] += delta
        if (below)
          for (let i = 0; i < count; i++) if (inputs[i] > 0) below[i] += delta * weights[layer][at + i]
      }
    }
  }

  private update(rate: number): void {
    this.network.weights.forEach((weights, layer) => {
      const [gradient, mean, square] = [this.gradients[layer], this.means[layer], this.squares[layer]]
      for (let i = 0; i < weights.length; i++) {
        mean[i] = MOMENTUM * mean[i] + (1 - MOMENTUM) * gradient[i]
        square[i] = SMOOTHING * square[i] + (1 - SMOOTHING) * gradient[i] * gradient[i]
        weights[i] -= (rate * mean[i]) / (Math.sqrt(square[i]) + 1e-6)
      }
      gradient.fill(0)
    })
  }
}
