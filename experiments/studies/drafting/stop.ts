// Why a draft stopped, and whether it can go on.
import { InputError, messageOf } from '../../../engine/input/errors'

/** The answers make no game. They are not kept, since going on from them could only fail again. */
export class Fruitless extends Error {
  override readonly name = 'Fruitless'
}

export function explainStop(error: unknown, cancelled: boolean): string {
  if (error instanceof Fruitless || error instanceof InputError) return error.message
  return `${cancelled ? 'Cancelled.' : messageOf(error)} The answers so far are kept, and drafting again goes on from them.`
}
