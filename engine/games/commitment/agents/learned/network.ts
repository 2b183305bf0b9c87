// Only arithmetic and square roots are used, since those give the same digits on every version of Node.
// Training uses this class. Play applies the same weights in kernel/network.as.

/** The inputs of a network, which kernel/features.as describes. */
export const FEATURES = 28

/** By layer, then unit: a weight for each input and then the bias. The last layer has one unit. */
export type Layers = number[][][]

/** In one layer. */
export const MOST_UNITS = 64

/** Rises from 0 to 1, like the logistic function. */
export const squash = (x: number): number => 0.5 + (0.5 * x) / Math.sqrt(1 + x * x)

/** A small network of rectified units that turns an action's features into a chance. */
export class Network {
  /** The number of inputs, then of units in each layer. */
  readonly sizes: number[]
  /** By layer, flat. */
  readonly weights: Float64Array[]
  /** By layer: what its units gave on the last call. */
  readonly outputs: Float32Array[]

  constructor(layers: Layers) {
    this.sizes = [layers[0][0].length - 1, ...layers.map((units) => units.length)]
    this.weights = layers.map((units) => Float64Array.from(units.flat()))
    this.outputs = layers.map((units) => new Float32Array(units.length))
  }

  /** The inputs start at `from`. */
  chance(features: Float32Array, from: number): number {
    const { sizes, weights, outputs } = this
    const last = weights.length - 1
    let count = gather(features, from, sizes[0])
    for (let layer = 0; layer < last; layer++) {
      propagate(weights[layer], sizes[layer], count, outputs[layer])
      count = gather(outputs[layer], 0, sizes[layer + 1])
    }
    outputs[last][0] = sumOf(weights[last], 0, sizes[last], count)
    return squash(outputs[last][0])
  }
}

// The current layer's inputs that are not 0, which is about half of them, and their indices.
const values = new Float64Array(MOST_UNITS)
const places = new Int32Array(MOST_UNITS)

/**
 * Copies the non-zero inputs to `values` and `places`, and returns their number. Neither this nor `rectified`
 * branches, since the processor would often mispredict.
 */
function gather(inputs: Float32Array, from: number, size: number): number {
  let count = 0
  for (let i = 0; i < size; i++) {
    const input = inputs[from + i]
    places[count] = i
    values[count] = input
    count += +(input !== 0)
  }
  return count
}

const rectified = (x: number): number => (x + Math.abs(x)) / 2

/** The sum of the unit whose weights start at `at`. */
function sumOf(weights: Float64Array, at: number, size: number, count: number): number {
  let total = weights[at + size]
  for (let i = 0; i < count; i++) total += values[i] * weights[at + places[i]]
  return total
}

/** Sums four units at a time where it can, which is twice as quick as one by one. */
function propagate(weights: Float64Array, size: number, count: number, outputs: Float32Array): void {
  const row = size + 1
  let unit = 0
  for (; unit + 4 <= outputs.length; unit += 4) {
    const at = unit * row
    let a = weights[at + size]
    let b = weights[at + row + size]
    let c = weights[at + 2 * row + size]
    let d = weights[at + 3 * row + size]
    for (let i = 0; i < count; i++) {
      const input = values[i]
      let next = (at + places[i]) | 0
      a += input * weights[next]
      b += input * weights[(next = (next + row) | 0)]
      c += input * weights[(next = (next + row) | 0)]
      d += input * weights[(next + row) | 0]
    }
    outputs[unit] = rectified(a)
    outputs[unit + 1] = rectified(b)
    outputs[unit + 2] = rectified(c)
    outputs[unit + 3] = rectified(d)
  }
  for (; unit < outputs.length; unit++) outputs[unit] = rectified(sumOf(weights, unit * row, size, count))
}
