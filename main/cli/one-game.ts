// What `play` and `solve` share. Both plan a sweep of one episode, to get its checks, defaults and notices.
import type { NamedEpisode } from '../../engine/episode-file'
import { InputError } from '../../engine/errors'
import { familyNamed } from '../../engine/families'
import type { Table } from '../../engine/family'
import { seedSchema } from '../../engine/parameter'
import { episodeKey } from '../../experiments/sweeps/keys'
import { planSweep } from '../../experiments/sweeps/plan'
import { parseSpec } from '../../experiments/sweeps/spec'
import { asFlags, gameEntry, notify, parseFlag, rulesFlag, shelfFor, type StoreOption } from './inputs'

export interface GameOptions extends StoreOption {
  rules?: string
  rounds?: string
  budget?: string
  seed?: string
  json?: boolean
}

/** The episode has no moves yet. */
export async function openGame(
  game: string,
  agent: object,
  options: GameOptions,
): Promise<{ table: Table; episode: NamedEpisode }> {
  const seed = parseFlag('--seed', seedSchema, options.seed ?? 0)
  const { rounds, budget } = options
  const plan = asFlags(() => {
    const conditions = { agents: [agent], rules: rulesFlag(options.rules), rounds, budget, exact: false }
    return planSweep(game, parseSpec({ games: [gameEntry(game)], ...conditions }), shelfFor(options))
  })
  if (plan.cells.length > 1)
    throw new InputError('--rules: Give one rule set. To compare several, run a sweep.')
  notify(plan.notices)
  const [{ key, setup, source, axes }] = plan.cells
  const table = await familyNamed(plan.family).open(source, seed)
  const names = { origin: episodeKey(key, seed, 0), label: String(axes.game) }
  return { table, episode: { ...names, setup, seed, repeat: 0, game: table.file, moves: [] } }
}
