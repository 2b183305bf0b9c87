// An episode that a trainer plays a step at a time. It is the `play` of every sweep, paused wherever the learner is asked.
import type { NamedEpisode } from '../../engine/core/episode'
import type { ExternalAgents } from '../../engine/core/external'
import type { Family } from '../../engine/core/family'
import { playOn, replay, type Playthrough } from '../../engine/core/play'
import type { Respondent } from '../../engine/core/question'
import { InputError } from '../../engine/input/errors'
import { ProgramSeats } from '../agents/program-seats'
import { scoreOf } from '../run/batch'
import type { Host } from '../run/host'
import { LEARNER } from './plan'

/** The learner is shown a `Prompt`, and gives an `Answer`. */
export class Rollout<Prompt, Answer> {
  readonly played: Playthrough
  /** Present while the learner is awaited. */
  prompt: Prompt | undefined
  isOver = false
  private fault: { error: unknown } | undefined
  private programs: ProgramSeats | undefined
  private resume: (answer: Answer) => void = () => {}
  private paused: () => void = () => {}

  constructor(
    private readonly family: Family,
    readonly episode: NamedEpisode,
  ) {
    this.played = replay(family, episode)
  }

  get state(): unknown {
    return this.played.states.at(-1)
  }

  /** Like `answer`, it settles at the next prompt, at the end, or at a fault, which `check` throws. */
  start(learner: ExternalAgents['respondent'], host: Host | undefined): Promise<void> {
    const { family, episode, played } = this
    const programs = (this.programs = host && new ProgramSeats(host.programs, episode))
    const others = programs && host!.seat(episode.origin, programs)
    const external: ExternalAgents = {
      lens: (agent) => others!.lens(agent),
      respondent: (agent): Respondent => (agent.use === LEARNER ? learner(agent) : others!.respondent(agent)),
    }
    const playThrough = async (): Promise<void> => {
      try {
        await playOn(family, episode, played, { external })
        if (programs && !programs.isEmpty)
          await programs.finish((await scoreOf(played, episode.setup)).payoffs, episode.setup)
        this.isOver = true
      } catch (error) {
        this.fault = { error }
        this.abandon()
      }
      this.paused()
    }
    return this.until(() => void playThrough())
  }

  /** For the learner's respondent. */
  ask(prompt: Prompt): Promise<Answer> {
    this.prompt = prompt
    this.paused()
    return new Promise((resolve) => (this.resume = resolve))
  }

  answer(answer: Answer): Promise<void> {
    this.prompt = undefined
    return this.until(() => this.resume(answer))
  }

  private until(go: () => void): Promise<void> {
    return new Promise((resolve) => {
      this.paused = resolve
      go()
    })
  }

  /** Throws unless the learner is awaited or the game is over. */
  check(): void {
    if (this.fault) throw this.fault.error
    if (this.prompt === undefined && !this.isOver)
      throw new InputError('This episode is still taking its last step. Wait for that reply.')
  }

  abandon(): void {
    this.programs?.abandon()
  }
}
