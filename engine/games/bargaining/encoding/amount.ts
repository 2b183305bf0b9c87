// An amount is named from coarse to fine. It starts at an anchor, and each action moves it by -9 to 9 times a power of
// ten, the largest first. Most amounts can be reached in several ways, which plain digits would not allow: a learner
// that has settled on 37,000 can move to 36,900 by changing one late choice, and need not unlearn an early one.
import { clamp } from 'es-toolkit'
import { power, range } from '../../../input/numbers'
import { formatSigned } from '../../../input/words'
import { toTick } from '../terms'

const LARGEST_STEP = 9

export const STEP_NAMES = range(2 * LARGEST_STEP + 1).map(
  (step) => `step ${formatSigned(step - LARGEST_STEP, 0)}`,
)

/** How many actions name an amount in a range of this width. */
export const placesFor = (width: number, tick: number): number => String(Math.ceil(width / tick) + 1).length

export interface Scale {
  min: number
  max: number
  /** The smallest step. */
  tick: number
  anchor: number
  places: number
}

export class Amount {
  /** How many actions are still to come. */
  left: number
  private ticks: number

  constructor(private readonly scale: Scale) {
    this.left = scale.places
    this.ticks = Math.round(clamp(scale.anchor, scale.min, scale.max) / scale.tick)
  }

  /** A limit that lies between two ticks is reached by the tick beyond it. */
  get value(): number {
    const { min, max, tick } = this.scale
    return clamp(toTick(this.ticks * tick, tick), min, max)
  }

  /** `step` is a place in `STEP_NAMES`. */
  private after(step: number): number {
    return this.ticks + (step - LARGEST_STEP) * power(10, this.left - 1)
  }

  allows(step: number): boolean {
    const [{ min, max, tick }, ticks] = [this.scale, this.after(step)]
    return ticks >= Math.floor(min / tick) && ticks <= Math.ceil(max / tick)
  }

  take(step: number): void {
    this.ticks = this.after(step)
    this.left--
  }
}
