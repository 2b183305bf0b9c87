import { parse as parsePath } from 'node:path'
import { isEqual } from 'es-toolkit'
import { seedSchema } from '../../engine/core/parameter'
import { SHIPPED } from '../../engine/games/commitment/agents/learned/weights'
import { name as nameSchema, wholeNumber } from '../../engine/input/schema'
import { formatDuration, formatNumber } from '../../engine/input/words'
import { gamesOnly, tasksOf, STANDARD_TASKS } from '../../experiments/studies/training/tasks'
import { DEFAULT_GAMES, GAME_RANGE, train as fit } from '../../experiments/studies/training/train'
import { parseFlag, withStore, type StoreOption } from './inputs'
import { printLine, type OutOption } from './output'
import { ProgressLine } from './progress'
import { planTarget } from './run-target'

interface TrainFlags extends StoreOption, OutOption {
  seed?: string
  games?: string
}

export async function train(spec: string | undefined, flags: TrainFlags): Promise<void> {
  const seed = parseFlag('--seed', seedSchema, flags.seed ?? 0)
  const games = parseFlag('--games', wholeNumber(...GAME_RANGE), flags.games ?? DEFAULT_GAMES)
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
  await printLine(JSON.stringify({ version: 1, name, networks }), flags)
  console.error(
    `Trained in ${formatDuration((performance.now() - start) / 1000)}, to a mean squared error of ${formatNumber(error, 4)}.` +
      (asShipped ? ' These are the shipped weights.' : ''),
  )
}
