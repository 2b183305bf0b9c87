// An agent in any language: a process that answers each line of JSON with one line of JSON.
import type { ChildProcessWithoutNullStreams, SpawnOptions } from 'node:child_process'
import { statSync } from 'node:fs'
import { resolve } from 'node:path'
// Node's own cannot start the .cmd and .bat files that npx, conda and pyenv are on Windows.
import spawn from 'cross-spawn'
import { z } from 'zod'
import { InputError, messageOf } from '../../engine/input/errors'
import { ENCODING_VERSION } from '../../engine/core/encoding'
import type { FamilySpec } from '../../engine/core/family'
import type { Parameter, Value, Values } from '../../engine/core/parameter'
import * as schema from '../../engine/input/schema'
import { foldCase, quote, shorten } from '../../engine/input/words'
import { declaredParameters } from './declared'
import { environmentKeys, redact } from './keys'
import { DEFAULT_TIMEOUT, type ProgramEntry } from './settings'

const PROTOCOL = 1
const HELLO = { type: 'hello', protocol: PROTOCOL }
const LONGEST_LINE = 1_000_000
const STDERR_KEPT = 20_000
const DECLARATION_KEPT_MS = 60_000

export interface Declaration {
  version: string
  /** Absent where it plays them all. */
  families?: string[]
  /** By setting: the values that it plays besides the default. */
  plays: Record<string, Value[]>
  deterministic: boolean
  parameters: Parameter[]
  /** It wants a process for each of its seats, in every game. */
  separateSeats: boolean
  /** Present for a trained policy: the version of the arrays that it reads, and what a masked action is. */
  policy?: { encoding: number; masked: 'error' | 'pass' }
  /** It did not exit when its input ended. */
  lingers?: boolean
}

const declarationSchema = z.object({
  protocol: z.literal(PROTOCOL, `This Parley speaks protocol ${PROTOCOL}. Declare that.`),
  version: schema.name.refine(
    (text) => /^[^\p{Cc}@=]{1,40}$/u.test(text),
    'Keep it to 40 characters, with no @ or =.',
  ),
  families: z.array(z.string(), schema.expecting('a list of game families')).optional(),
  plays: z
    .record(
      z.string(),
      schema.oneOrMore(z.union([z.string(), z.number()], schema.expecting('a value of the setting'))),
      schema.expecting('a mapping from settings to their values'),
    )
    .default({}),
  deterministic: schema.yesOrNo.default(false),
  parameters: declaredParameters,
  separateSeats: schema.yesOrNo.default(false),
  policy: z
    .object(
      {
        encoding: z.literal(ENCODING_VERSION, `This Parley has encoding ${ENCODING_VERSION}. Update Parley.`),
        masked: schema.choice(['error', 'pass']).default('error'),
      },
      schema.expecting('a mapping with "encoding"'),
    )
    .optional(),
})

/** Why a program cannot play under these settings, or null if it has declared all that it must. */
export function undeclaredProtocol(
  name: string,
  { plays }: Declaration,
  family: FamilySpec,
  settings: Values,
): string | null {
  const lacking = family.settings.flatMap(({ name: setting, needsDeclaring, default: usual }) => {
    const value = settings[setting] ?? usual
    const isDeclared = plays[setting]?.some((own) => foldCase(String(own)) === String(value))
    return needsDeclaring && value !== usual && !isDeclared ? [[setting, [value]]] : []
  })
  if (lacking.length === 0) return null
  const what = lacking.map(([setting, values]) => `${String(setting)}: ${String(values)}`).join(' and ')
  return `${quote(name)} does not declare that it plays under ${what}. If it can, add ${JSON.stringify(Object.fromEntries(lacking))} to "plays" in its hello.`
}

/** A program's output can hold anything that its environment does, so keys are noted as each one starts. */
const handedOut = new Set<string>()
const clean = (text: string): string => redact(text, [...handedOut])

function lastWords(stderr: string): string {
  const lines = clean(stderr)
    .trim()
    .split(/\s*\n\s*/)
    .slice(-3)
  return lines[0] ? ` Its last words: ${shorten(lines.join(' | ').replace(/\p{Cc}/gu, ' '), 400)}` : ''
}

const stray = (line: string): string =>
  `printed ${quote(clean(line))}, which is not the reply that was due. Print anything else to standard error.`

const silent = (seconds: number): string =>
  `gave no reply within ${seconds} s. Flush after each line, or raise its timeout.`

const unstartable = ({ command, folder }: ProgramEntry, error: Error): InputError =>
  new InputError(
    `${quote(command[0])} cannot be started in ${folder} (${(error as NodeJS.ErrnoException).code ?? error.message}). Check the command and the folder.`,
  )

function replyIn(line: string, id: number): Record<string, unknown> | null {
  try {
    const reply: unknown = JSON.parse(line.replace(/^\ufeff/, ''))
    return schema.isMapping(reply) && reply.id === id ? reply : null
  } catch {
    return null
  }
}

function declarationIn(name: string, reply: unknown): Declaration {
  try {
    return schema.parse(declarationSchema, reply)
  } catch (error) {
    throw new Error(`${quote(name)} answered hello wrongly. ${clean(messageOf(error))}`, { cause: error })
  }
}

function optionsFor({ folder }: ProgramEntry): SpawnOptions {
  for (const key of environmentKeys()) handedOut.add(key)
  // Python would otherwise use the code page on Windows.
  return { cwd: folder, windowsHide: true, env: { PYTHONUTF8: '1', ...process.env } }
}

/** Loading a large library can take far longer than a move. */
const startSeconds = ({ timeout }: ProgramEntry): number => Math.max(timeout, DEFAULT_TIMEOUT)

const declarations = new Map<string, { stamp: string; at: number; declaration: Declaration }>()

function changedAt(path: string): number {
  try {
    return statSync(path).mtimeMs
  } catch {
    return 0
  }
}

/** Runs the program to hear its hello. A form asks on each keystroke, so the answer is kept while its files are unchanged. */
export function declarationOf(name: string, entry: ProgramEntry): Declaration {
  const stamp = JSON.stringify([entry, entry.command.map((word) => changedAt(resolve(entry.folder, word)))])
  const known = declarations.get(name)
  if (known?.stamp === stamp && Date.now() - known.at < DECLARATION_KEPT_MS) return known.declaration
  const [file, ...args] = entry.command
  const { stdout, stderr, error, status, signal, pid } = spawn.sync(file, args, {
    ...optionsFor(entry),
    input: `${JSON.stringify({ id: 0, ...HELLO })}\n`,
    encoding: 'utf8',
    timeout: 1000 * startSeconds(entry),
    killSignal: 'SIGKILL',
  })
  // On Windows it is the command shell that starts, and then finds no such program.
  if (error && (!pid || (error as NodeJS.ErrnoException).code === 'ENOENT')) throw unstartable(entry, error)
  const line = stdout.split('\n').find((text) => text.trim())
  const reply = line && replyIn(line, 0)
  if (!reply) {
    const ending = signal ? silent(startSeconds(entry)) : `ended with code ${status} before its hello.`
    throw new InputError(`${quote(name)} ${line ? stray(line) : ending}${lastWords(stderr)}`)
  }
  try {
    const declaration = { ...declarationIn(name, reply), lingers: signal === 'SIGKILL' }
    declarations.set(name, { stamp, at: Date.now(), declaration })
    return declaration
  } catch (cause) {
    throw new InputError(messageOf(cause))
  }
}

/** Ends a program with all that it has started. */
function killTree({ pid, exitCode }: ChildProcessWithoutNullStreams): void {
  if (!pid) return
  if (process.platform !== 'win32') process.kill(-pid, 'SIGKILL')
  // Windows soon gives the id of a process that has ended to another.
  else if (exitCode === null)
    spawn.sync('taskkill.exe', ['/pid', String(pid), '/t', '/f'], { windowsHide: true })
}

/** Any fault ends the process, and every request after it fails with the same reason. */
export class Program {
  readonly declaration: Promise<Declaration>
  private readonly child: ChildProcessWithoutNullStreams
  private waiting?: { id: number; resolve(reply: Record<string, unknown>): void; reject(error: Error): void }
  private fault?: Error
  private nextId = 0
  private stderr = ''

  constructor(
    private readonly name: string,
    private readonly entry: ProgramEntry,
  ) {
    const [file, ...args] = entry.command
    // In a group of its own, Ctrl+C does not reach it, and whatever it starts can be ended with it.
    this.child = spawn(file, args, {
      ...optionsFor(entry),
      stdio: 'pipe',
      detached: process.platform !== 'win32',
    }) as ChildProcessWithoutNullStreams
    this.child.on('error', (error) => this.end(unstartable(entry, error)))
    this.child.on('close', (code, signal) => this.fail(`crashed (${signal ?? `exit code ${code}`}).`))
    // A broken pipe is reported as the crash that caused it.
    this.child.stdin.on('error', () => {})
    this.child.stderr
      .setEncoding('utf8')
      .on('data', (text: string) => (this.stderr = (this.stderr + text).slice(-STDERR_KEPT)))
    let rest = ''
    this.child.stdout.setEncoding('utf8').on('data', (text: string) => {
      const lines = (rest + text).split('\n')
      rest = lines.pop()!
      for (const line of lines) if (line.trim()) this.hear(line)
      if (rest.length > LONGEST_LINE) this.fail('printed a line of over a million characters.')
    })
    this.declaration = this.request(HELLO, startSeconds(entry)).then((reply) => declarationIn(name, reply))
  }

  get healthy(): boolean {
    return !this.fault
  }

  request(message: object, seconds = this.entry.timeout): Promise<Record<string, unknown>> {
    if (this.fault) return Promise.reject(this.fault)
    const id = this.nextId++
    // Work on this thread can outlast the timer, so a reply that has arrived meanwhile is read first.
    const expire = (): unknown => setImmediate(() => this.waiting?.id === id && this.fail(silent(seconds)))
    const timer = setTimeout(expire, 1000 * seconds)
    return new Promise<Record<string, unknown>>((resolve, reject) => {
      this.waiting = { id, resolve, reject }
      this.child.stdin.write(`${JSON.stringify({ id, ...message })}\n`)
    }).finally(() => clearTimeout(timer))
  }

  private hear(line: string): void {
    const { waiting } = this
    const reply = waiting && replyIn(line, waiting.id)
    if (!reply) return void this.fail(stray(line))
    this.waiting = undefined
    waiting.resolve(reply)
  }

  fail(what: string): Error {
    return this.end(new Error(`${quote(this.name)} ${clean(what)}${lastWords(this.stderr)}`))
  }

  end(fault = new Error(`${quote(this.name)} was stopped.`)): Error {
    if (this.fault) return this.fault
    this.fault = fault
    this.waiting?.reject(fault)
    try {
      killTree(this.child)
    } catch {
      // It has ended already.
    }
    for (const stream of [this.child.stdin, this.child.stdout, this.child.stderr]) stream.destroy()
    return fault
  }
}
