import { accessSync, constants, existsSync, statSync, writeFileSync } from 'node:fs'
import { dirname, parse as parsePath, resolve } from 'node:path'
import { isEqual } from 'es-toolkit'
import { seedSchema } from '../../engine/core/parameter'
import { SHIPPED } from '../../engine/games/commitment/agents/learned/weights'
import { InputError } from '../../engine/input/errors'
import { name as nameSchema, wholeNumber } from '../../engine/input/schema'
import { formatDuration, formatNumber } from '../../engine/input/words'
import { gamesOnly, tasksOf, STANDARD_TASKS } from '../../experiments/studies/training/tasks'
import { DEFAULT_GAMES, GAME_RANGE, train as fit } from '../../experiments/studies/training/train'
import { parseFlag, withStore, type StoreOption } from './inputs'
import { ProgressLine } from './progress'
import { planTarget } from './run-target'

interface TrainFlags extends StoreOption {
  out?: string
  seed?: string
  games?: string
}

/** Checked first, so that minutes of training are not lost to a slip in the path. */
function checkWritable(path: string, spec: string | undefined): void {
  try {
    accessSync(`${dirname(path)}/.`, constants.W_OK)
  } catch {
    throw new InputError(
      `--out: The folder ${dirname(path)} is missing or cannot be written to. Name another.`,
    )
  }
  if (/[\\/]$|^$/.test(path) || statSync(path, { throwIfNoEntry: false })?.isDirectory())
    throw new InputError('--out: This is a folder. Name a file in it.')
  try {
    if (existsSync(path)) accessSync(path, constants.W_OK)
  } catch {
    throw new InputError('--out: This file cannot be written to. Name another.')
  }
  if (spec !== undefined && existsSync(spec) && resolve(path) === resolve(spec))
    throw new InputError('--out: This is the spec itself. Name another file.')
}

export async function train(spec: string | undefined, flags: TrainFlags): Promise<void> {
  const seed = parseFlag('--seed', seedSchema, flags.seed ?? 0)
  const games = parseFlag('--games', wholeNumber(...GAME_RANGE), flags.games ?? DEFAULT_GAMES)
  if (flags.out !== undefined) checkWritable(flags.out, spec)
  const tasks =
    spec === undefined
      ? STANDARD_TASKS
      : await withStore(flags, (store) => tasksOf(planTarget(store, spec, {}, gamesOnly)))

  const [line, start] = [new ProgressLine(), performance.now()]
  const onProgress = (stage: string, done: number): void =>
    line.say(() => `${stage}: ${Math.floor(100 * done)}%`)
  const { networks, error } = await fit({ tasks, seed, games, fallback: SHIPPED.networks, onProgress })
  line.clear()

  const asShipped = isEqual(networks, SHIPPED.networks)
  const fileName = nameSchema.safeParse(parsePath(flags.out ?? spec ?? '').name).data
  const name = asShipped ? SHIPPED.name : (fileName ?? 'trained')
  const text = `${JSON.stringify({ version: 1, name, networks })}\n`
  if (flags.out === undefined) process.stdout.write(text)
  else writeFileSync(flags.out, text)
  console.error(
    `Trained in ${formatDuration((performance.now() - start) / 1000)}, to a mean squared error of ${formatNumber(error, 4)}.` +
      (asShipped ? ' These are the shipped weights.' : ''),
  )
}
