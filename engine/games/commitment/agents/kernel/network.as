// Applies the networks of ../learned/network.ts, with the same sums in the same order, and so the same digits. Weights
// are laid out by input, so that a vector holds the sums of two units. Inputs of 0, which are about half, are skipped.
import { isNone, Table, zeroed } from './memory'

/** As in ../learned/network.ts. */
const MOST_UNITS = 64

@unmanaged
export class Layer {
  /** The number of units, rounded up to a multiple of 4. */
  readonly width: i32
  /** By input and then unit. The biases come last, as the weights of one more input. */
  readonly weights: Table<f64>

  constructor(
    readonly inputs: i32,
    units: i32,
    byUnit: Table<f64>,
    /** None after the last layer, which has one unit. */
    readonly next: Layer,
  ) {
    const width = isNone(next) ? 1 : (units + 3) & ~3
    const weights = zeroed<f64>((inputs + 1) * width)
    for (let unit = 0; unit < units; unit++)
      for (let input = 0; input <= inputs; input++)
        weights[input * width + unit] = byUnit[unit * (inputs + 1) + input]
    this.width = width
    this.weights = weights
  }
}

// The current layer's inputs that are not 0, where their weights start, and what its units give.
const VALUES = memory.data(8 * MOST_UNITS, 16)
const ROWS = memory.data(4 * MOST_UNITS, 16)
const OUTPUTS = memory.data(4 * MOST_UNITS, 16)

/** Fills `VALUES` and `ROWS`, and returns their number. It does not branch, since the processor would often mispredict. */
@inline
function gather(layer: Layer, inputs: Table<f32>): i32 {
  const step = <usize>(8 * layer.width)
  let count = 0
  let row = layer.weights.address(0)
  for (let at = inputs.address(0), end = inputs.address(layer.inputs); at < end; at += 4, row += step) {
    store<f64>(8 * count, load<f32>(at), VALUES)
    store<usize>(4 * count, row, ROWS)
    count += i32(load<i32>(at) << 1 !== 0)
  }
  return count
}

@inline
function output(unit: i32, sum: v128): void {
  v128.store64_lane(OUTPUTS + 4 * unit, f32x4.demote_f64x2_zero(f64x2.pmax(sum, f64x2.splat(0))), 0)
}

/** Works out 4, 8, 12 or 16 units from `first` on. `units` is a constant, so the sums that it leaves out are compiled away. */
@inline
function propagate(layer: Layer, count: i32, first: i32, units: i32): void {
  const biases = layer.weights.address(layer.inputs * layer.width + first)
  let a = v128.load(biases)
  let b = v128.load(biases, 16)
  let c = units > 4 ? v128.load(biases, 32) : a
  let d = units > 4 ? v128.load(biases, 48) : a
  let e = units > 8 ? v128.load(biases, 64) : a
  let f = units > 8 ? v128.load(biases, 80) : a
  let g = units > 12 ? v128.load(biases, 96) : a
  let h = units > 12 ? v128.load(biases, 112) : a
  for (let i = 0; i < count; i++) {
    const input = v128.load64_splat(8 * i, VALUES)
    const weights = load<usize>(4 * i, ROWS) + 8 * first
    a = f64x2.add(a, f64x2.mul(input, v128.load(weights)))
    b = f64x2.add(b, f64x2.mul(input, v128.load(weights, 16)))
    if (units > 4) c = f64x2.add(c, f64x2.mul(input, v128.load(weights, 32)))
    if (units > 4) d = f64x2.add(d, f64x2.mul(input, v128.load(weights, 48)))
    if (units > 8) e = f64x2.add(e, f64x2.mul(input, v128.load(weights, 64)))
    if (units > 8) f = f64x2.add(f, f64x2.mul(input, v128.load(weights, 80)))
    if (units > 12) g = f64x2.add(g, f64x2.mul(input, v128.load(weights, 96)))
    if (units > 12) h = f64x2.add(h, f64x2.mul(input, v128.load(weights, 112)))
  }
  output(first, a)
  output(first + 2, b)
  if (units > 4) output(first + 4, c)
  if (units > 4) output(first + 6, d)
  if (units > 8) output(first + 8, e)
  if (units > 8) output(first + 10, f)
  if (units > 12) output(first + 12, g)
  if (units > 12) output(first + 14, h)
}

/** The chance that the network which starts with `layer` gives to an action with these features. */
export function chanceOf(layer: Layer, features: Table<f32>): f64 {
  let inputs = features
  for (; !isNone(layer.next); layer = layer.next) {
    const count = gather(layer, inputs)
    for (let first = 0; first < layer.width; first += 16) {
      const left = layer.width - first
      if (left >= 16) propagate(layer, count, first, 16)
      else if (left === 12) propagate(layer, count, first, 12)
      else if (left === 8) propagate(layer, count, first, 8)
      else propagate(layer, count, first, 4)
    }
    inputs = changetype<Table<f32>>(OUTPUTS)
  }
  let total = layer.weights[layer.inputs]
  for (let i = 0; i < layer.inputs; i++) total += <f64>inputs[i] * layer.weights[i]
  const x = <f64>(<f32>total)
  return 0.5 + (0.5 * x) / sqrt(1 + x * x)
}
