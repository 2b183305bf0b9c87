// Plays the episodes that wait on models and programs. Many are under way at once, on one thread.
import { setImmediate as nextTick } from 'node:timers/promises'
import pLimit, { type LimitFunction } from 'p-limit'
import type { AgentSetup, Setup } from '../../engine/core/episode'
import { isModel, type Guests } from '../../engine/core/external'
import type { Table } from '../../engine/core/family'
import { agentOfSeat, agentsOf } from '../../engine/core/lineup'
import type { Completion } from '../../engine/core/models'
import type { Respondent } from '../../engine/core/question'
import { familyNamed } from '../../engine/games'
import { InputError } from '../../engine/input/errors'
import { quote } from '../../engine/input/words'
import type { ChatRequest } from '../agents/chat'
import type { CallOptions } from '../agents/connection'
import { findModel } from '../agents/endpoints'
import { Halt, Stale } from '../agents/faults'
import { lensOf } from '../agents/lens-file'
import { ModelSeats } from '../agents/model-seats'
import { Models } from '../agents/models'
import { Programs, type ProgramSeat } from '../agents/program-seats'
import { readSettings, type Cap } from '../agents/settings'
import { Spending } from '../agents/spending'
import { episodeKey, setupKey } from '../formats/keys'
import { callLog, spentBy } from '../store/calls'
import type { Store } from '../store/database'
import type { Played } from '../store/episodes'
import { playBatch, playTimed, type Batch, type BatchResult, type Executor } from './batch'

export interface HostOptions extends Pick<CallOptions, 'onWait' | 'onNotice'> {
  /** How many episodes to keep under way. */
  capacity: number
  /** How many of those may have only programs to wait for. */
  workers: number
  /** Overrides the settings' own. */
  cap?: Cap
  /** Without one, calls are not kept. */
  sweep?: { store: Store; id: number }
}

/** A process goes on to play the same game again, so it learns no private payoff of another agent's. */
function payoffsFor(id: string, { file }: Table, setup: Setup, { payoffs }: Played): (number | null)[] {
  const family = familyNamed(setup.family)
  if (!family.hosting.privatePayoffs) return payoffs
  const names = family.seatNames({ file })
  return payoffs.map((payoff, seat) =>
    JSON.stringify(agentOfSeat(setup, names[seat])) === id ? payoff : null,
  )
}

export class Host implements Executor {
  readonly capacity: number
  private readonly settings = readSettings()
  private readonly closing = new AbortController()
  private readonly halting = new AbortController()
  private readonly programs = new Programs(this.settings)
  private readonly models: Models
  private readonly spending: Spending
  private readonly programLimit: LimitFunction

  constructor(private readonly options: HostOptions) {
    const { sweep, cap, onWait, onNotice } = options
    this.capacity = options.capacity
    this.programLimit = pLimit(options.workers)
    this.models = new Models(
      { signal: this.closing.signal, windDown: this.halting.signal, onWait, onNotice },
      this.settings,
    )
    const { calls = this.settings.cap.calls, tokens = this.settings.cap.tokens } = cap ?? {}
    this.spending = new Spending(
      { calls, tokens },
      sweep ? spentBy(sweep.store, sweep.id) : { calls: 0, tokens: 0 },
    )
  }

  run(batch: Batch): Promise<BatchResult> {
    return playBatch(batch, (...episode) => this.play(...episode))
  }

  /** Throws `Halt` for what no episode can get past, once the calls under way are stored. */
  async play(table: Table, setup: Setup, seed: number, repeat: number): Promise<Played> {
    const play = (): Promise<Played> => this.seatAndPlay(table, setup, seed, repeat)
    try {
      return await (agentsOf(setup).some(isModel) ? play() : this.programLimit(play))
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

  private call(agent: AgentSetup, request: ChatRequest): Promise<Completion> {
    if (findModel(this.settings, agent.use).id !== agent.settings.model)
      throw new Stale(`The model ${quote(agent.use)}`)
    return this.models.complete(agent.use, request, this.spending.meter(request))
  }

  private async seatAndPlay(table: Table, setup: Setup, seed: number, repeat: number): Promise<Played> {
    const { sweep } = this.options
    const key = setupKey(setup)
    const log = sweep && callLog(sweep.store, sweep.id, { setup: key, seed, repeat })
    const models = new ModelSeats(episodeKey(key, seed, repeat), (...request) => this.call(...request), log)
    const seats = new Map<string, ProgramSeat>()
    const program =
      (agent: AgentSetup): Respondent =>
      async (question) => {
        const id = JSON.stringify(agent)
        this.halting.signal.throwIfAborted()
        if (!seats.has(id))
          seats.set(id, await this.programs.seat(agent, { family: setup.family, seed, repeat }))
        return seats.get(id)!.respond(question)
      }
    const guests: Guests = {
      respondent: (agent) => (isModel(agent) ? models.respondent(agent) : program(agent)),
      lens: (agent) => lensOf(this.settings, agent),
    }
    try {
      const played = await playTimed(table, setup, repeat, guests)
      for (const [id, seat] of seats) await seat.finish(payoffsFor(id, table, setup, played))
      if (!agentsOf(setup).some(isModel)) return played
      const seconds = played.metrics.seconds! + models.recalledSeconds
      return { ...played, metrics: { ...played.metrics, ...models.metrics(), seconds } }
    } finally {
      for (const seat of seats.values()) seat.abandon()
    }
  }
}
