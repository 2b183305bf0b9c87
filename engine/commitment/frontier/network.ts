// Only arithmetic and square roots are used, since those give the same digits on every version of Node.

/** By layer, then unit: a weight for each input and then the bias. The last layer has one unit. */
export type Layers = number[][][]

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
    const last = this.weights.length - 1
    for (let layer = 0; layer <= last; layer++) {
      const inputs = layer === 0 ? features : this.outputs[layer - 1]
      const outputs = this.outputs[layer]
      propagate(inputs, layer === 0 ? from : 0, this.sizes[layer], this.weights[layer], outputs)
      if (layer < last)
        for (let unit = 0; unit < outputs.length; unit++) if (outputs[unit] < 0) outputs[unit] = 0
    }
    return squash(this.outputs[last][0])
  }
}

/** Sums four units at a time where it can, which is twice as quick as one by one. */
function propagate(
  inputs: Float32Array,
  from: number,
  count: number,
  weights: Float64Array,
  outputs: Float32Array,
): void {
  const row = count + 1
  let unit = 0
  for (; unit + 4 <= outputs.length; unit += 4) {
    const at = unit * row
    let a = weights[at + count]
    let b = weights[at + row + count]
    let c = weights[at + 2 * row + count]
    let d = weights[at + 3 * row + count]
    for (let i = 0; i < count; i++) {
      const input = inputs[from + i]
      if (input === 0) continue
      a += input * weights[at + i]
      b += input * weights[at + row + i]
      c += input * weights[at + 2 * row + i]
      d += input * weights[at + 3 * row + i]
    }
    outputs[unit] = a
    outputs[unit + 1] = b
    outputs[unit + 2] = c
    outputs[unit + 3] = d
  }
  for (; unit < outputs.length; unit++) {
    let total = weights[unit * row + count]
    for (let i = 0; i < count; i++) total += inputs[from + i] * weights[unit * row + i]
    outputs[unit] = total
  }
}
