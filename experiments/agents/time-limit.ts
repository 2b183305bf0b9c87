import { createContext, Script } from 'node:vm'

const script = new Script('work()')
let context: { work?: () => unknown } | undefined

/** Stops `work` even in an endless loop, which no timer on its own thread could do. */
export function within<Result>(seconds: number, work: () => Result, overdue: string): Result {
  context ??= createContext()
  context.work = work
  try {
    return script.runInContext(context, {
      timeout: Math.ceil(1000 * seconds),
      displayErrors: false,
    }) as Result
  } catch (error) {
    const isOverdue = (error as NodeJS.ErrnoException | null)?.code === 'ERR_SCRIPT_EXECUTION_TIMEOUT'
    throw isOverdue ? new Error(overdue) : error
  } finally {
    context.work = undefined
  }
}
