// Programs in their seats. A process plays one episode at a time, in all the seats that its agent has there, or in
// just one where the family or the program keeps seats separate.
import { isEqual } from 'es-toolkit'
import type { AgentSetup, Episode, Lineup } from '../../engine/core/episode'
import { EDITION } from '../../engine/core/external'
import { agentOfSeat } from '../../engine/core/lineup'
import type { Asked, Response } from '../../engine/core/question'
import { familyOf } from '../../engine/games'
import { InputError } from '../../engine/input/errors'
import { quote } from '../../engine/input/words'
import { answerWith } from './attempts'
import { Stale } from './faults'
import { valuesFor } from './lens-file'
import { moveOfPolicy } from './policy'
import { Program, undeclaredProtocol } from './program'
import { nameIn, type Settings } from './settings'

/** The processes that are alive. One that has finished an episode is kept for the next. */
export class Programs {
  private readonly all = new Set<Program>()
  private readonly idle = new Map<string, Program[]>()

  constructor(private readonly settings: Settings) {}

  take(name: string): Program {
    const kept = this.idle.get(name)?.pop()
    if (kept) return kept.healthy ? kept : this.take(name)
    const entry = this.settings.agents[nameIn(this.settings.agents, name, 'agent')]
    if ('lens' in entry) throw new Stale(`The agent ${quote(name)}`)
    for (const program of this.all) if (!program.healthy) this.all.delete(program)
    const program = new Program(name, entry)
    this.all.add(program)
    return program
  }

  giveBack(name: string, program: Program): void {
    this.idle.set(name, [...(this.idle.get(name) ?? []), program])
  }

  close(): void {
    for (const program of this.all) program.end()
  }
}

/** The programs of one episode. Each is started when it is first asked for a move. */
export class ProgramSeats {
  private readonly seated: { agent: AgentSetup; onlySeat?: string; program: Program }[] = []

  constructor(
    private readonly programs: Programs,
    private readonly episode: Omit<Episode, 'moves'>,
  ) {}

  get isEmpty(): boolean {
    return this.seated.length === 0
  }

  private async programOf(agent: AgentSetup, seat: string): Promise<Program> {
    const { setup, seed, repeat } = this.episode
    const { spec } = familyOf(this.episode)
    const known = this.seated.find((one) => (one.onlySeat ?? seat) === seat && isEqual(one.agent, agent))
    if (known) return known.program
    const program = this.programs.take(agent.use)
    const seated: ProgramSeats['seated'][number] = { agent, program }
    this.seated.push(seated)
    const declaration = await program.declaration
    if (declaration.separateSeats || spec.separateSeats?.(setup.settings)) seated.onlySeat = seat
    const { version, parameters } = declaration
    if (version !== agent.settings[EDITION]) throw new Stale(`The version of ${quote(agent.use)}`)
    const refusal = undeclaredProtocol(agent.use, declaration, spec, setup.settings)
    if (refusal) throw new InputError(refusal)
    await program.request({
      type: 'start',
      family: setup.family,
      seed,
      repeat,
      params: valuesFor(parameters, agent),
    })
    return program
  }

  async respond<Move>(agent: AgentSetup, question: Asked<Move>): Promise<Response<Move>> {
    const program = await this.programOf(agent, question.seat)
    const { policy } = await program.declaration
    if (policy) return { move: await moveOfPolicy(program, policy, question), failed: [] }
    const { move } = await program.request({
      type: 'move',
      task: question.task,
      view: question.view(),
      schema: question.schema(),
    })
    if (move === undefined) throw program.fail('replied with no "move".')
    return answerWith(question, move, (what, why) => program.fail(`${what} as ${question.seat}: ${why}`))
  }

  /** A process goes on to play the same game again, so it learns no private payoff of another agent's. */
  async finish(payoffs: number[], lineup: Lineup): Promise<void> {
    const { spec, games } = familyOf(this.episode)
    const seats = games.seats({ file: this.episode.game })
    while (this.seated.length > 0) {
      const [{ agent, onlySeat, program }] = this.seated
      const isKnown = (seat: number): boolean =>
        !spec.privatePayoffs?.(this.episode.setup.settings) ||
        (onlySeat === undefined ? isEqual(agentOfSeat(lineup, seats[seat]), agent) : seats[seat] === onlySeat)
      await program.request({
        type: 'end',
        payoffs: payoffs.map((payoff, seat) => (isKnown(seat) ? payoff : null)),
      })
      this.programs.giveBack(agent.use, this.seated.shift()!.program)
    }
  }

  /** Ends the processes that have not finished. */
  abandon(): void {
    for (const { program } of this.seated.splice(0)) program.end()
  }
}
