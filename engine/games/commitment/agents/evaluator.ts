import type { OnProgress } from '../../../core/match'
import { perObject } from '../../../core/per-object'
import { membersOf } from '../rules/counterparts'
import type { Committed } from '../rules/game'
import { incidenceOf, type Incidence } from '../rules/incidence'
import { proposerAt, type Negotiation, type Offer } from '../rules/protocol'
import { LENS_NAMES, type LensName } from './lens'
import { uploadBundlesOf, uploadIncidence, uploadNegotiation } from './upload'
import { Resident, Workspace, type Address, type Host } from './workspace'

/** An evaluator's number for a state. It is good until any evaluator next locates one. */
export type Position = number & { readonly isPosition: true }

/** What an agent asks of a lens, whether built in or from a lens file. */
export interface Evaluator {
  readonly negotiation: Negotiation
  /** The position of a state in which `turn` is the next to be played. */
  locate(committed: Committed, turn: number): Position
  bestOffer(position: Position, turn: number, counterpart: number): Offer
  accepts(position: Position, turn: number, offer: Offer): boolean

  // The search runs in the kernel, and finds the evaluator by these.
  readonly workspace: Workspace
  /** Whether the kernel must ask the host for values and offers. */
  readonly hosted: boolean
  readonly address: Address
  /** The position as the kernel knows it, for a call that is about to be made. */
  pass(position: Position): Address
}

export interface Lens {
  value(position: Position, player: number): number
  /** One goal's term in a player's value. */
  worth(position: Position, goal: number, player: number): number
}

const workspace = new Workspace()

/** A position is an address plus a multiple of this, which tells the epoch. So a stale one is never read. */
const ADDRESSES = 2 ** 32
const firstPosition = (): number => (workspace.epoch % 2 ** 20) * ADDRESSES
const positionAt = (address: Address): Position => (firstPosition() + (address >>> 0)) as Position

const residentOf = perObject(
  (incidence: Incidence) => new Resident(workspace, () => uploadIncidence(workspace, incidence)),
)

/** Evaluates with a built-in lens, in the kernel. It caches what each state is worth, and where its best offers lead. */
export class LensEvaluator implements Evaluator {
  readonly workspace = workspace
  readonly hosted = false
  readonly lens: Lens = new KernelLens(this, false)
  /** The real payoff, which also stands in for every lens on the last turn. */
  readonly payoff: Lens = new KernelLens(this, true)
  readonly tolerance: number
  private readonly host: Host | undefined
  /** `actions` has room for a list of any of them. `committed` is the state that was last located. */
  private readonly resident: Resident<{
    evaluator: Address
    actions: Address
    committed?: Committed
    position: Address
  }>

  constructor(
    readonly negotiation: Negotiation,
    name: LensName,
    onProgress?: OnProgress,
  ) {
    const incidence = incidenceOf(negotiation.game)
    this.tolerance = incidence.tolerance
    let sought = 0
    this.host = onProgress && { onOfferSought: () => onProgress(`best offers found: ${sought++}`) }
    this.resident = new Resident(workspace, () => ({
      evaluator: workspace.kernel.newEvaluator(
        residentOf(incidence).get(),
        uploadNegotiation(workspace, negotiation),
        uploadBundlesOf(workspace, negotiation),
        LENS_NAMES.indexOf(name),
        +(negotiation.rules.lenses === 'published'),
        +(onProgress !== undefined),
      ),
      actions: workspace.emptyList(incidence.goalsOf.length),
      committed: undefined,
      position: 0,
    }))
  }

  get address(): Address {
    return this.resident.get().evaluator
  }

  pass(position: Position): Address {
    const address = position - firstPosition()
    if (!(address > 0 && address < ADDRESSES))
      throw new Error('A position was kept beyond the next `locate`.')
    if (this.host) workspace.host = this.host
    return address | 0
  }

  locate(committed: Committed): Position {
    const resident = this.resident.enter()
    if (resident.committed !== committed) {
      const { wholes } = workspace
      const list = resident.actions >>> 2
      let count = 0
      for (let action = 0; action < committed.length; action++)
        if (committed[action]) wholes[list + ++count] = action
      wholes[list] = count
      resident.position = workspace.kernel.after(resident.evaluator, 0, resident.actions)
      resident.committed = committed
    }
    return positionAt(resident.position)
  }

  after(position: Position, actions: readonly number[]): Position {
    const resident = this.resident.get()
    const list = workspace.list(actions, resident.actions)
    return positionAt(workspace.kernel.after(resident.evaluator, this.pass(position), list))
  }

  holds(position: Position, action: number): boolean {
    return workspace.kernel.holds(this.pass(position), action) !== 0
  }

  /** The lens that judges the offers of this turn. */
  lensAt(turn: number): Lens {
    return turn === this.negotiation.turns - 1 ? this.payoff : this.lens
  }

  /** Where the best offer to a counterpart leads, if it is accepted. */
  afterBestOffer(position: Position, turn: number, counterpart: number): Position {
    return positionAt(workspace.kernel.afterBestOffer(this.address, this.pass(position), turn, counterpart))
  }

  bestOffer(position: Position, turn: number, counterpart: number): Offer {
    const { negotiation } = this
    const resident = this.resident.get()
    workspace.kernel.listBestOffer(
      resident.evaluator,
      this.pass(position),
      turn,
      counterpart,
      resident.actions,
    )
    const { wholes } = workspace
    const list = resident.actions >>> 2
    const actions: number[] = []
    for (let i = 1; i <= wholes[list]; i++) actions.push(wholes[list + i])
    return { partner: membersOf(negotiation, proposerAt(negotiation, turn), counterpart)[0], actions }
  }

  accepts(position: Position, turn: number, { partner, actions }: Offer): boolean {
    const lens = this.lensAt(turn)
    return (
      lens.value(this.after(position, actions), partner) >= lens.value(position, partner) - this.tolerance
    )
  }
}

class KernelLens implements Lens {
  constructor(
    private readonly evaluator: LensEvaluator,
    private readonly isPayoff: boolean,
  ) {}

  value(position: Position, player: number): number {
    const { evaluator } = this
    return workspace.kernel.value(evaluator.address, evaluator.pass(position), player, +this.isPayoff)
  }

  worth(position: Position, goal: number, player: number): number {
    const { evaluator } = this
    return workspace.kernel.worth(evaluator.address, evaluator.pass(position), goal, player, +this.isPayoff)
  }
}
