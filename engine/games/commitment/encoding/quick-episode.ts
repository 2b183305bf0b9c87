// The commonest training, a small game among one lens, played whole in the kernel. Hundreds of episodes are stepped in
// turn, and as objects they take four times as long as one alone does, in missed caches and in collection. So here an
// episode is one block of numbers: a picture of the kernel's memory that holds its game and its state. A step copies the
// block in, plays, and copies the state out. The lens's caches lie beyond the block, and last for that step only.
// encoding.ts and observer.ts remain the definition, and a property test holds this to them bit for bit.
import type { QuickEpisode, QuickEpisodes } from '../../../core/encoding'
import type { AgentSetup, GameSource } from '../../../core/episode'
import type { Values } from '../../../core/parameter'
import { sum } from '../../../input/numbers'
import { LENS_NAMES, type LensName } from '../agents/lens'
import type { LensSettings } from '../agents/lens-agent'
import { uploadBundlesOf, uploadIncidence, uploadNegotiation, uploadRootsOfLog } from '../agents/upload'
import { Workspace, type Address } from '../agents/workspace'
import { countBundles } from '../rules/bundles'
import { incidenceOf } from '../rules/incidence'
import { openNegotiation, type Negotiation } from '../rules/protocol'
import type { Settings } from '../rules/settings'
import { gameOf, outlineOf } from '../rules/source'
import { Observer } from './observer'

/**
 * The kernel holds a set of actions in one word. Past the other limits, blocks grow large, and the lens gains more from
 * caches that last the episode.
 */
const MOST = { actions: 64, bundles: 100, turns: 100, simulations: 100 }

const workspace = new Workspace()
/** The block that is in the memory. */
let loaded: Uint8Array | undefined
/** Of episodes that were released. Games of one size differ by a few hundred bytes, so a block has some to spare. */
const spares: ArrayBufferLike[] = []
const SPARE_BYTES = 1024

function newBlock(length: number): Uint8Array {
  const spare = spares.pop()
  return new Uint8Array(
    spare && spare.byteLength >= length ? spare : new ArrayBuffer(length + SPARE_BYTES),
    0,
    length,
  )
}

function uploadOpponent(negotiation: Negotiation, lens: LensName, settings: LensSettings): Address {
  const { simulations = 0, exploration = 0 } = settings.partner === 'mcts' ? settings : {}
  return workspace.kernel.newOpponent(
    uploadBundlesOf(workspace, negotiation),
    LENS_NAMES.indexOf(lens),
    +(negotiation.rules.lenses === 'published'),
    simulations,
    exploration,
    uploadRootsOfLog(workspace, simulations),
  )
}

class KernelEpisode implements QuickEpisode {
  isOver: boolean
  private readonly block: Uint8Array
  /** Where the block lies in the memory. It begins with the observation, as far as no move changes that. */
  private readonly start: Address
  private readonly fixedNumbers: number
  private readonly episode: Address
  private readonly mask: Address
  private readonly scale: number

  constructor(negotiation: Negotiation, seat: number, lens: LensName, settings: LensSettings) {
    const { kernel } = workspace
    const { game } = negotiation
    const observer = new Observer(negotiation, seat)
    loaded = undefined
    kernel.freeAll()
    this.scale = observer.scale
    this.fixedNumbers = observer.layout.at.time
    this.start = kernel.allocate(4 * this.fixedNumbers)
    observer.writeGame(new Float32Array(workspace.bytes.buffer, this.start, this.fixedNumbers).fill(0))
    this.episode = kernel.newEpisode(
      uploadIncidence(workspace, incidenceOf(game)),
      uploadNegotiation(workspace, negotiation),
      uploadOpponent(negotiation, lens, settings),
      workspace.list(game.actions.map(({ owner }) => owner)),
      seat,
      observer.actionAt(0),
      workspace.list(game.given ?? []),
    )
    this.mask = kernel.maskOf(this.episode)
    const end = kernel.allocate(0)
    this.isOver = kernel.startEpisode(this.episode) !== 0
    loaded = this.block = newBlock(end - this.start)
    this.block.set(workspace.bytes.subarray(this.start, end))
  }

  /** Whatever lay beyond the block is freed. */
  private load(): void {
    workspace.kernel.freeAll()
    workspace.kernel.allocate(this.block.length)
    if (loaded !== this.block) workspace.bytes.set((loaded = this.block), this.start)
  }

  allows(action: number): boolean {
    return this.block[this.mask - this.start + action] === 1
  }

  take(action: number): void {
    const { block, start, episode } = this
    this.load()
    this.isOver = workspace.kernel.takeAction(episode, action) !== 0
    block.set(workspace.bytes.subarray(episode, start + block.length), episode - start)
  }

  write(observation: Float32Array, mask: Uint8Array): void {
    const { start, fixedNumbers } = this
    this.load()
    const row = workspace.kernel.allocate(observation.byteLength)
    const changing = row + 4 * fixedNumbers
    workspace.bytes.copyWithin(row, start, start + 4 * fixedNumbers)
    workspace.bytes.fill(0, changing, row + observation.byteLength)
    workspace.kernel.observe(this.episode, this.scale, changing)
    observation.set(new Float32Array(workspace.bytes.buffer, row, observation.length))
    for (let action = 0; action < mask.length; action++) mask[action] = +this.allows(action)
  }

  reward(): number {
    this.load()
    return workspace.kernel.learnersPayoff(this.episode)
  }

  release(): void {
    spares.push(this.block.buffer)
  }
}

export function quickEpisodes(
  source: GameSource,
  given: Values,
  seat: number,
  others: AgentSetup,
): QuickEpisodes | undefined {
  const [settings, search] = [given as Settings, others.settings as LensSettings]
  const { information = 'public', moves = 'sequential', dealSize = 2, opening } = settings
  const lens = LENS_NAMES.find((name) => name === others.use)
  const isPlain = information === 'public' && moves === 'sequential' && dealSize === 2 && !opening
  const isBrief =
    search.partner === 'mcts' ? search.simulations <= MOST.simulations : search.partner === 'greedy'
  const { actions } = outlineOf(source)
  const isSmall =
    sum(actions) <= MOST.actions &&
    countBundles(Math.max(...actions), settings.budget) <= MOST.bundles &&
    actions.length * settings.rounds <= MOST.turns
  if (!lens || others.outside || others.settings.slips) return undefined
  if (!isPlain || !isBrief || !isSmall) return undefined
  return async (seed) =>
    new KernelEpisode(openNegotiation(await gameOf(source, seed), settings, seed), seat, lens, search)
}
