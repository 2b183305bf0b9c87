// What those share who make a spec from a function's options or a command's flags.
import type { Family } from '../../engine/core/family'
import { InputError, type Problem } from '../../engine/input/errors'

/** A single episode is not worth an exact solve, unless one is asked for. */
export const withoutYardstick = ({ spec }: Family): object =>
  spec.settings.some(({ name }) => name === 'exact') ? { exact: false } : {}

/** Runs `read` on a spec of one game, and words its errors in terms of the options. `names` renames a spec's fields. */
export function asOptions<Result>(names: Record<string, string>, read: () => Result): Result {
  const asOption = ({ path, message }: Problem): Problem => {
    const [field, ...rest] = path[0] === 'games' ? path.slice(2) : path
    return {
      path: field === undefined ? [] : [Object.hasOwn(names, field) ? names[field] : field, ...rest],
      message: message.replace(/^games\[0\]: /, ''),
    }
  }
  try {
    return read()
  } catch (error) {
    throw error instanceof InputError ? new InputError(error.problems.map(asOption), error.source) : error
  }
}
