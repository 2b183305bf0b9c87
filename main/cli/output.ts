// The one way in which a command gives its result: whole, or with an error.
import { accessSync, constants, rmSync, statSync, writeFileSync } from 'node:fs'
import { Socket } from 'node:net'
import { dirname } from 'node:path'
import { InputError } from '../../engine/input/errors'
import { inChunks, type Pieces } from '../chunks'
import { partialOf, writeWhole } from '../whole-file'

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP']

export interface OutOption {
  out?: string
}

function canWrite(path: string): boolean {
  try {
    accessSync(path, constants.W_OK)
    return true
  } catch {
    return false
  }
}

function isSameFile(...paths: [string, string]): boolean {
  const [a, b] = paths.map((path) => (canWrite(path) ? statSync(path, { bigint: true }) : null))
  return !!a?.isFile() && a.ino === b?.ino && a.dev === b.dev
}

/** Comes first, so that minutes of work are not lost to a slip in the path. `read` is what the command reads. */
export function checkOut(path: string, read: Record<string, string[]> = {}): void {
  const refuse = (message: string): never => {
    throw new InputError(`--out: ${message}`)
  }
  const isDevice = canWrite(path) && !statSync(path).isFile()
  if (!isDevice && !canWrite(`${dirname(path)}/.`))
    refuse(`The folder ${dirname(path)} is missing or cannot be written to. Name another.`)
  const earlier = statSync(path, { throwIfNoEntry: false })
  if (/[\\/]$|^$/.test(path) || earlier?.isDirectory()) refuse('This is a folder. Name a file in it.')
  if (earlier && !canWrite(path)) refuse('This file cannot be written to. Name another.')
  for (const [what, inputs] of Object.entries(read))
    if (inputs.some((input) => isSameFile(path, input)))
      refuse(`This is the ${what} itself. Name another file.`)
}

async function toStandardOutput(chunks: AsyncIterable<Uint8Array>): Promise<void> {
  const { stdout } = process
  for await (const chunk of chunks) {
    // A fault of a pipe or a terminal ends the process, in cli.ts.
    if (stdout instanceof Socket)
      await new Promise((next) => stdout.write(chunk, (fault) => fault || next(0)))
    // Node's own stream to a file does not notice when a full disk takes only part of a write.
    else writeFileSync(1, chunk)
  }
}

async function toFile(path: string, chunks: AsyncIterable<Uint8Array>): Promise<void> {
  const leave = (signal: NodeJS.Signals): void => {
    rmSync(partialOf(path), { force: true })
    process.kill(process.pid, signal)
  }
  for (const signal of SIGNALS) process.once(signal, leave)
  await writeWhole(path, chunks).finally(() => SIGNALS.forEach((signal) => process.off(signal, leave)))
}

export async function print(content: string | Pieces, { out }: OutOption = {}): Promise<void> {
  const chunks = inChunks(typeof content === 'string' ? [content] : content)
  try {
    await (out === undefined ? toStandardOutput(chunks) : toFile(out, chunks))
  } catch (cause) {
    const { code = '', syscall } = cause as NodeJS.ErrnoException
    if (!syscall) throw cause
    const cure = /ENOSPC|EDQUOT|EFBIG/.test(code)
      ? 'Free some space, or write to another disk.'
      : 'Close any program that has the file open, or write to another place.'
    throw new Error(`${out ?? 'The output'} cannot be written (${code}). ${cure}`, { cause })
  }
}

export const printLine = (line: string, to?: OutOption): Promise<void> => print(`${line}\n`, to)

/** As `JSON.stringify` indents it, but a turn at a time, since a long episode is more than one string can hold. */
function* jsonPieces(value: unknown, indent = '\n', depth = 2): Generator<string> {
  const isList = Array.isArray(value)
  const entries =
    depth > 0 && (isList || value?.constructor === Object)
      ? Object.entries(value).filter(([, entry]) => isList || entry !== undefined)
      : []
  if (entries.length === 0) {
    yield JSON.stringify(value ?? null, null, 2).replaceAll('\n', indent)
    return
  }
  yield isList ? '[' : '{'
  for (const [place, [key, entry]] of entries.entries()) {
    yield `${place > 0 ? ',' : ''}${indent}  ${isList ? '' : `${JSON.stringify(key)}: `}`
    yield* jsonPieces(entry, `${indent}  `, depth - 1)
  }
  yield indent + (isList ? ']' : '}')
}

function* jsonLines(value: unknown): Generator<string> {
  yield* jsonPieces(value)
  yield '\n'
}

export const printJson = (value: unknown, to?: OutOption): Promise<void> => print(jsonLines(value), to)
