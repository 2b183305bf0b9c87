import type { Completion } from '../../engine/core/models'

/** No episode can go on until the user acts. The sweep stops, and no episode is stored as failed. */
export class Halt extends Error {
  override readonly name = 'Halt'
}

/** An episode's key names an agent as it no longer is, so the episode fails. */
export class Stale extends Error {
  constructor(readonly what: string) {
    super(`${what} has changed since the episode was planned. Run the spec again.`)
  }
}

/** A call that gave nothing to read, and is paid for all the same. It counts against the cap. */
export class Wasted extends Error {
  constructor(
    message: string,
    readonly completion: Completion,
  ) {
    super(message)
  }
}
