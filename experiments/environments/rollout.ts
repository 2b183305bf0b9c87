// An episode that a trainer plays a step at a time. It is the `play` of every sweep, paused wherever the learner is asked.
import type { Episode } from '../../engine/core/episode'
import type { ExternalAgents } from '../../engine/core/external'
import type { Family } from '../../engine/core/family'
import { playOn, replay, type PlayOptions, type Playthrough } from '../../engine/core/play'
import { InputError } from '../../engine/input/errors'
import { ProgramSeats } from '../agents/program-seats'
import { episodeKey, setupKey } from '../formats/keys'
import { scoreOf } from '../run/batch'
import type { Host } from '../run/host'

export type EpisodeRecord = Pick<Rollout<unknown, unknown>, 'played' | 'episode' | 'key' | 'isOver'>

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
    readonly episode: Episode,
  ) {
    this.played = replay(family, episode)
  }

  get state(): unknown {
    return this.played.states.at(-1)
  }

  /** It is worked out only when asked for, since a digest costs more than a small episode. */
  get key(): string {
    return episodeKey(setupKey(this.episode.setup), this.episode.seed, 0)
  }

  record(): EpisodeRecord {
    return this
  }

  /** The user's own agents, where some have seats. */
  seatOthers(host: Host | undefined): ExternalAgents | undefined {
    return host?.seat(this.key, (this.programs = new ProgramSeats(host.programs, this.episode)))
  }

  /** Like `answer`, it settles at the next prompt, at the end, or at a fault, which `check` throws. */
  start(options: PlayOptions): Promise<void> {
    const { family, episode, played, programs } = this
    const playThrough = async (): Promise<void> => {
      try {
        await playOn(family, episode, played, options)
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
