// What both forms of environment share: numbered slots, each of which holds one episode at a time.
import { agentsOf, type Episode } from '../../engine/core/episode'
import { makeEpisodeFile, transcribe, type EpisodeFile } from '../../engine/core/episode-file'
import { gameFrom } from '../../engine/core/family'
import type { Score } from '../../engine/core/metrics'
import type { Values } from '../../engine/core/parameter'
import { progressOf } from '../../engine/core/play'
import { draw } from '../../engine/core/random/draw'
import { InputError } from '../../engine/input/errors'
import { formatCount } from '../../engine/input/words'
import { scoreOf } from '../run/batch'
import { Host, type HostOptions } from '../run/host'
import type { PlannedCell } from '../spec/plan'
import { LEARNER, type TablePlan } from './plan'
import type { EpisodeRecord, Rollout } from './rollout'

export const MOST_SLOTS = 65_536
/** Each episode that is under way has processes of its own. */
const MOST_WITH_PROGRAMS = 64

export type HostNews = Pick<HostOptions, 'onWait' | 'onNotice'>

export interface Slot extends Pick<Rollout<unknown, unknown>, 'check' | 'abandon'> {
  record(): EpisodeRecord | Promise<EpisodeRecord>
}

/** The score is null until the game is over. */
export type EpisodeResult = (Score | Record<keyof Score, null>) & {
  variant: Values
  episode: EpisodeFile
  transcript: string
}

export abstract class Environment<Held extends Slot = Slot> {
  protected readonly host: Host | undefined
  private readonly slots = new Map<number, Held>()
  private readonly hasPrograms: boolean

  constructor(
    readonly plan: TablePlan,
    news: HostNews,
  ) {
    const others = plan.cells.flatMap(({ setup }) => agentsOf(setup)).filter(({ use }) => use !== LEARNER)
    this.hasPrograms = others.some(({ outside }) => outside?.kind === 'program')
    if (others.some(({ outside }) => outside)) this.host = new Host({ capacity: 1, workers: 1, ...news })
  }

  /** Drawn, since seeds that took the variants in turn would keep step with a game's own list of scenarios. */
  protected cellOf(seed: number): PlannedCell {
    return this.plan.cells[Math.floor(draw('variant', seed) * this.plan.cells.length)]
  }

  protected async episodeOf(seed: number, { setup, source } = this.cellOf(seed)): Promise<Episode> {
    return { setup, seed, repeat: 0, game: await gameFrom(this.plan.family, source, seed), moves: [] }
  }

  protected checkRoom(count: number): void {
    if (this.hasPrograms && count > MOST_WITH_PROGRAMS)
      throw new InputError(
        `With a program among the others, at most ${formatCount(MOST_WITH_PROGRAMS)} games can be under way at once.`,
      )
  }

  protected put(slot: number, held: Held): void {
    this.checkRoom(slot + 1)
    this.slots.get(slot)?.abandon()
    this.slots.set(slot, held)
  }

  protected at(slot: number): Held {
    const held = this.slots.get(slot)
    if (!held) throw new InputError('No episode has begun. Reset first.')
    held.check()
    return held
  }

  async result(slot: number): Promise<EpisodeResult> {
    const { played, episode, key, isOver } = await this.at(slot).record()
    const [{ family }, { axes }] = [this.plan, this.cellOf(episode.seed)]
    const record = { ...episode, ...progressOf(played), origin: key, label: String(axes.game) }
    return {
      ...(isOver ? await scoreOf(played, episode.setup) : { payoffs: null, metrics: null }),
      variant: axes,
      episode: makeEpisodeFile(family, record, { graded: false }),
      transcript: transcribe(family, record, { graded: false }),
    }
  }

  close(): void {
    this.host?.close()
  }
}

export const episodeIsOver = (): InputError => new InputError('The episode is over. Reset first.')
