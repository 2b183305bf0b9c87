// An instance of the kernel (kernel/index.as), and its memory. The kernel has no collector. All that it holds is a copy
// or a cache, so its memory is freed all at once, between moves, and each `Resident` is made again when next needed.
import { messageOf } from '../../../input/errors'
import { BINARY } from './kernel/binary'

/** A place in the kernel's memory. */
export type Address = number

/** What the kernel can ask of its host. */
export interface Host {
  onOfferSought?(): void
  value?(position: number, player: number, byPayoff: number): number
  afterBestOffer?(position: number, turn: number, counterpart: number): number
}

/** kernel/index.as, planner.as and training.as say what each takes and does. */
export type Kernel = Record<
  | 'allocate'
  | 'freeAll'
  | 'newIncidence'
  | 'newBundles'
  | 'newNegotiation'
  | 'newEvaluator'
  | 'newHostedEvaluator'
  | 'after'
  | 'holds'
  | 'value'
  | 'worth'
  | 'afterBestOffer'
  | 'listBestOffer'
  | 'chooseGreedily'
  | 'newSearch'
  | 'choosePartner'
  | 'weighPartners'
  | 'newLayer'
  | 'newStateCache'
  | 'estimate'
  | 'describe'
  | 'newExpectation'
  | 'rankOffers'
  | 'lookAhead'
  | 'newOpponent'
  | 'newEpisode'
  | 'maskOf'
  | 'startEpisode'
  | 'takeAction'
  | 'observe'
  | 'learnersPayoff',
  (...inputs: number[]) => number
> & { memory: WebAssembly.Memory }

/** A newcomer frees the memory if more than this is taken, so that short episodes stay in the processor's cache. */
const TIDY_BYTES = 2 ** 18
/** Where many episodes take turns, as in training, that would undo the others' work. It then rises, up to this. */
const MOST_TIDY_BYTES = 2 ** 24

let compiled: WebAssembly.Module | undefined

export class Workspace {
  /** Counts the times that the memory has been freed. */
  epoch = 0
  /** Whoever is calling the kernel. */
  host: Host = {}
  private tidyBytes = TIDY_BYTES
  private instance: Kernel | undefined
  private byteView = new Uint8Array(0)
  private wholeView = new Int32Array(0)
  private realView = new Float64Array(0)

  /** Anybody frees the memory if more than `mostBytes` are taken. */
  constructor(private readonly mostBytes = 80 * 2 ** 20) {}

  get kernel(): Kernel {
    return (this.instance ??= this.instantiate())
  }

  private instantiate(): Kernel {
    const host: Required<Host> = {
      onOfferSought: () => this.host.onOfferSought!(),
      value: (position, player, byPayoff) => this.host.value!(position, player, byPayoff),
      afterBestOffer: (position, turn, counterpart) => this.host.afterBestOffer!(position, turn, counterpart),
    }
    this.byteView = new Uint8Array(0)
    this.wholeView = new Int32Array(0)
    this.realView = new Float64Array(0)
    try {
      compiled ??= new WebAssembly.Module(Uint8Array.from(atob(BINARY), (letter) => letter.charCodeAt(0)))
      return new WebAssembly.Instance(compiled, { host }).exports as unknown as Kernel
    } catch (cause) {
      const cure = 'Under "ulimit -v", lift the limit, or set NODE_OPTIONS=--disable-wasm-trap-handler.'
      throw new Error(`The agents' WebAssembly cannot start (${messageOf(cause)}). ${cure}`, { cause })
    }
  }

  /** Each view of the memory is good until the kernel is next called, since growth replaces it. */
  get bytes(): Uint8Array {
    if (this.byteView.length === 0) this.byteView = new Uint8Array(this.kernel.memory.buffer)
    return this.byteView
  }

  get wholes(): Int32Array {
    if (this.wholeView.length === 0) this.wholeView = new Int32Array(this.kernel.memory.buffer)
    return this.wholeView
  }

  get reals(): Float64Array {
    if (this.realView.length === 0) this.realView = new Float64Array(this.kernel.memory.buffer)
    return this.realView
  }

  /** Frees the memory if it is time to. Call it only where nobody still needs an address. */
  tidy(isNewcomer: boolean): void {
    if (!isNewcomer && this.wholes.byteLength <= this.mostBytes) return
    const taken = this.kernel.allocate(0) >>> 0
    if (taken <= (isNewcomer ? this.tidyBytes : this.mostBytes)) return
    this.epoch++
    // An instance never gives its memory back.
    if (taken > 2 * this.mostBytes) this.instance = undefined
    else this.kernel.freeAll()
  }

  /** Somebody whose memory was freed still needed it. */
  keepLonger(): void {
    this.tidyBytes = Math.min(this.tidyBytes + TIDY_BYTES, MOST_TIDY_BYTES)
  }

  /** Room for a `List`. */
  emptyList(most: number): Address {
    return this.kernel.allocate(4 * (most + 1))
  }

  /** A `List`, in the given room or else in its own. */
  list(items: ArrayLike<number>, address = this.emptyList(items.length)): Address {
    const { wholes } = this
    const at = address >>> 2
    wholes[at] = items.length
    for (let i = 0; i < items.length; i++) wholes[at + 1 + i] = items[i]
    return address
  }

  /** A `Table<List>`, whose empty lists are all one. */
  lists(lists: readonly (readonly number[])[]): Address {
    let size = lists.length
    for (const { length } of lists) if (length > 0) size += length + 1
    const address = this.emptyList(size)
    const { wholes } = this
    const table = address >>> 2
    const empty = table + lists.length
    let next = empty + 1
    wholes[empty] = 0
    for (let i = 0; i < lists.length; i++) {
      const items = lists[i]
      wholes[table + i] = (items.length > 0 ? next : empty) << 2
      if (items.length > 0) wholes[next++] = items.length
      for (let j = 0; j < items.length; j++) wholes[next++] = items[j]
    }
    return address
  }

  /** A `Table<f64>`. */
  table(items: ArrayLike<number>): Address {
    const address = this.kernel.allocate(8 * items.length)
    this.reals.set(items, address >>> 3)
    return address
  }
}

/** Something in a workspace, which is made when it is first needed, and again whenever the memory has been freed. */
export class Resident<Made = Address> {
  private epoch = -1
  private made: Made | undefined

  constructor(
    readonly workspace: Workspace,
    private readonly make: () => Made,
  ) {}

  get(): Made {
    if (this.epoch !== this.workspace.epoch) {
      this.made = this.make()
      this.epoch = this.workspace.epoch
    }
    return this.made!
  }

  /** As `get`, but it may first free the workspace's memory. */
  enter(): Made {
    if (this.epoch >= 0 && this.epoch !== this.workspace.epoch) this.workspace.keepLonger()
    this.workspace.tidy(this.epoch < 0)
    return this.get()
  }
}
