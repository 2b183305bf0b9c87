import { InputError } from '../../engine/input/errors'

/** The message with which `attempt` is refused as bad input. Anything else fails the test. */
export function refusal(attempt: () => unknown): string {
  try {
    attempt()
  } catch (error) {
    if (error instanceof InputError) return error.message
    throw error
  }
  throw new Error('The input was accepted.')
}
