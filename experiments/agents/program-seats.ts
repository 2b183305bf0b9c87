// Programs at the table. A process plays one episode at a time, in all the seats that its agent has there.
import type { AgentSetup } from '../../engine/core/episode'
import { EDITION } from '../../engine/core/external'
import type { Respondent } from '../../engine/core/question'
import { quote, shorten } from '../../engine/input/words'
import { judge } from './attempts'
import { Stale } from './faults'
import { valuesFor } from './lens-file'
import { Program } from './program'
import { nameIn, type Settings } from './settings'

export interface ProgramSeat {
  respond: Respondent
  /** Tells it the outcome, and keeps the process for another episode. */
  finish(payoffs: (number | null)[]): Promise<void>
  /** Ends the process, unless it has finished. */
  abandon(): void
}

export class Programs {
  private readonly all = new Set<Program>()
  private readonly idle = new Map<string, Program[]>()

  constructor(private readonly settings: Settings) {}

  private take(name: string): Program {
    const kept = this.idle.get(name)?.pop()
    if (kept) return kept.healthy ? kept : this.take(name)
    const entry = this.settings.agents[nameIn(this.settings.agents, name, 'agent')]
    if ('lens' in entry) throw new Stale(`The agent ${quote(name)}`)
    for (const program of this.all) if (!program.healthy) this.all.delete(program)
    const program = new Program(name, entry)
    this.all.add(program)
    return program
  }

  async seat(
    agent: AgentSetup,
    episode: { family: string; seed: number; repeat: number },
  ): Promise<ProgramSeat> {
    const program = this.take(agent.use)
    try {
      const { version, parameters } = await program.declaration
      if (version !== agent.settings[EDITION]) throw new Stale(`The version of ${quote(agent.use)}`)
      await program.request({ type: 'start', ...episode, params: valuesFor(parameters, agent) })
    } catch (error) {
      program.end()
      throw error
    }
    let finished = false
    return {
      async respond(question) {
        const { task } = question
        const { move } = await program.request({
          type: 'move',
          task,
          view: question.view(),
          schema: question.schema(),
        })
        if (move === undefined) throw program.fail('replied with no "move".')
        const text = JSON.stringify(move)
        const verdict = judge({ text, cutOff: false }, (reply) => question.read(reply))
        if ('value' in verdict) return { move: verdict.value, failed: [] }
        throw program.fail(
          `made an ${verdict.fault} move as ${question.seat}: ${shorten(text, 200)}. ${verdict.reason}`,
        )
      },
      finish: async (payoffs) => {
        await program.request({ type: 'end', payoffs })
        finished = true
        this.idle.set(agent.use, [...(this.idle.get(agent.use) ?? []), program])
      },
      abandon: () => void (finished || program.end()),
    }
  }

  close(): void {
    for (const program of this.all) program.end()
  }
}
