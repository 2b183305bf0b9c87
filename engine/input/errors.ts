export type Path = readonly (string | number)[]

/** One thing wrong with some input. The message says what, and how to mend it. */
export interface Problem {
  path: Path
  message: string
}

const PROBLEMS_SHOWN = 5

export function formatPath(path: Path): string {
  return path.map((step, i) => (typeof step === 'number' ? `[${step}]` : i ? `.${step}` : step)).join('')
}

function describe(problems: readonly Problem[], source?: string): string {
  const lines = problems
    .slice(0, PROBLEMS_SHOWN)
    .map(({ path, message }) => [source, formatPath(path), message].filter(Boolean).join(': '))
  if (problems.length > PROBLEMS_SHOWN) lines.push(`…and ${problems.length - PROBLEMS_SHOWN} more.`)
  return lines.join('\n')
}

/** The user's input is at fault, as opposed to the program or the machine. */
export class InputError extends Error {
  override readonly name = 'InputError'
  readonly problems: readonly Problem[]

  constructor(
    problems: string | readonly Problem[],
    readonly source?: string,
  ) {
    const list = typeof problems === 'string' ? [{ path: [], message: problems }] : problems
    super(describe(list, source))
    this.problems = list
  }
}

/** What a write meant to replace has been changed since the writer read it, by another window or by a command. */
export class ConflictError extends InputError {}

/** A writer names what it `replaces`. One that names nothing replaces whatever is there. */
export function checkUnchanged<Version>(what: string, stored: Version, replaces: Version | undefined): void {
  if (replaces !== undefined && replaces !== stored)
    throw new ConflictError(`${what} changed elsewhere while you were editing. Choose which version to keep.`)
}

/** Runs `read`, naming `source` in any input error that names no file yet. */
export function inSource<T>(source: string | undefined, read: () => T): T {
  try {
    return read()
  } catch (error) {
    if (error instanceof InputError && !error.source) throw new InputError(error.problems, source)
    throw error
  }
}

/** Runs `read`, reporting its input errors as problems of the field at `path`. */
export function atField<T>(path: Path, read: () => T): T {
  try {
    return read()
  } catch (error) {
    if (!(error instanceof InputError)) throw error
    throw new InputError(
      error.source
        ? [{ path, message: error.message }]
        : error.problems.map((problem) => ({ ...problem, path: [...path, ...problem.path] })),
    )
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}

/** Why a thread stopped, in a few words. */
export const causeOfDeath = (error: unknown): string =>
  (error as { code?: string } | null)?.code === 'ERR_WORKER_OUT_OF_MEMORY'
    ? 'out of memory'
    : messageOf(error)
