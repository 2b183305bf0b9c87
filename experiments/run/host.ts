// Plays the episodes that wait on models and programs. Many are under way at once, on one thread.
import { setImmediate as nextTick } from 'node:timers/promises'
import pLimit, { type LimitFunction } from 'p-limit'
import { noUsage, type Cap } from '../../engine/core/cost'
import { agentsOf, type AgentSetup, type Episode } from '../../engine/core/episode'
import { isModel, type ExternalAgents } from '../../engine/core/external'
import { MODEL_VERSION, tokensOf, type Completion } from '../../engine/core/models'
import type { PlayOptions } from '../../engine/core/play'
import { InputError } from '../../engine/input/errors'
import { quote } from '../../engine/input/words'
import type { CallOptions } from '../agents/connection'
import { findModel, serverOf } from '../agents/endpoints'
import { Halt, Stale, Wasted } from '../agents/faults'
import { lensOf } from '../agents/lens-file'
import { ModelSeats } from '../agents/model-seats'
import { Models } from '../agents/models'
import { Programs, ProgramSeats } from '../agents/program-seats'
import type { ChatRequest } from '../agents/provider'
import { readSettings } from '../agents/settings'
import { Spending } from '../agents/spending'
import { episodeKey, setupKey } from '../formats/keys'
import { CallLog, charge, episodePlace, spentBy, type Payer } from '../store/calls'
import { setupId } from '../store/cells'
import type { Store } from '../store/database'
import type { Played } from '../store/episodes'
import { playBatch, playTimed, type Batch, type BatchResult, type Executor } from './batch'

export interface HostOptions
  extends Pick<CallOptions, 'onWait' | 'onNotice'>, Pick<PlayOptions, 'beforeAsking'> {
  /** How many episodes to keep under way. */
  capacity: number
  /** How many of those may have only programs to wait for. */
  workers: number
  /** Overrides the settings' own. */
  cap?: Cap
  /** Who is charged for the calls. Without it they are not kept. */
  account?: { store: Store; payer: Payer }
}

export class Host implements Executor {
  readonly capacity: number
  readonly settings = readSettings()
  private readonly closing = new AbortController()
  private readonly halting = new AbortController()
  readonly programs = new Programs(this.settings)
  private readonly models: Models
  private readonly spending: Spending
  private readonly programLimit: LimitFunction

  constructor(private readonly options: HostOptions) {
    const { account, cap, onWait, onNotice } = options
    this.capacity = options.capacity
    this.programLimit = pLimit(options.workers)
    this.models = new Models(
      { signal: this.closing.signal, windDown: this.halting.signal, onWait, onNotice },
      this.settings,
    )
    this.spending = new Spending(
      this.settings,
      cap,
      account ? spentBy(account.store, account.payer) : noUsage(),
    )
  }

  run(batch: Batch): Promise<BatchResult> {
    return playBatch(batch, (episode) => this.play(episode))
  }

  /** Throws `Halt` for what no episode can get past, once the calls under way are stored. */
  async play(episode: Episode): Promise<Played> {
    const play = (): Promise<Played> => this.seatAndPlay(episode)
    try {
      return await (agentsOf(episode.setup).some(isModel) ? play() : this.programLimit(play))
    } catch (error) {
      // An input error here is about the settings, and a fault of the store would lose what is paid for.
      const isFatal =
        error instanceof Halt ||
        error instanceof InputError ||
        /^SQLITE_/.test(String((error as { code?: string }).code))
      if (isFatal) this.halting.abort(new Halt((error as Error).message))
      if (!this.halting.signal.aborted) throw error
      await this.spending.settled()
      await nextTick()
      throw this.halting.signal.reason
    }
  }

  close(): void {
    this.halting.abort(new Halt('The run was stopped.'))
    this.closing.abort()
    this.programs.close()
  }

  private async call(agent: AgentSetup, request: ChatRequest): Promise<Completion> {
    const { use, version, settings } = agent
    if (version !== MODEL_VERSION) throw new Stale('The reading of replies')
    if (findModel(this.settings, use).id !== settings.model) throw new Stale(`The model ${quote(use)}`)
    if (serverOf(this.settings, use) !== settings.server) throw new Stale(`The server of ${quote(use)}`)
    try {
      return await this.models.complete(use, request, this.spending.meter(use, request))
    } catch (error) {
      // Other calls are charged as they are stored.
      const { account } = this.options
      if (account && error instanceof Wasted)
        account.store.write(() =>
          charge(account.store, account.payer, use, tokensOf(request, error.completion)),
        )
      throw error
    }
  }

  /** The external agents of one episode. `name` seeds its model calls. */
  seat(name: string, programs: ProgramSeats, log?: CallLog): ExternalAgents & { models: ModelSeats } {
    const models = new ModelSeats(name, (...request) => this.call(...request), log)
    return {
      models,
      lens: (agent) => lensOf(this.settings, agent),
      respondent: (agent) =>
        isModel(agent)
          ? models.respondent(agent)
          : (question) => {
              this.halting.signal.throwIfAborted()
              return programs.respond(agent, question)
            },
    }
  }

  private async seatAndPlay(episode: Episode): Promise<Played> {
    const { account } = this.options
    const { setup, seed, repeat } = episode
    const key = setupKey(setup)
    const log =
      account &&
      new CallLog(account.store, episodePlace(setupId(account.store, key)!, seed, repeat), account.payer)
    const programs = new ProgramSeats(this.programs, episode)
    const { models, ...external } = this.seat(episodeKey(key, seed, repeat), programs, log)
    try {
      const played = await playTimed(episode, external, this.options.beforeAsking)
      await programs.finish(played.payoffs, setup)
      if (!agentsOf(setup).some(isModel)) return played
      const seconds = played.metrics.seconds! + models.recalledSeconds
      return { ...played, metrics: { ...played.metrics, ...models.metrics(), seconds } }
    } finally {
      programs.abandon()
    }
  }
}
