// What `play` and `solve` share. Both plan a sweep of one episode, to get its checks, defaults and notices.
import { isUndefined, omitBy, pick } from 'es-toolkit'
import type { NamedEpisode } from '../../engine/core/episode'
import { gameFrom } from '../../engine/core/family'
import { seedSchema } from '../../engine/core/parameter'
import { familyNamed } from '../../engine/games'
import { InputError } from '../../engine/input/errors'
import { mergeOver } from '../../engine/input/merge'
import { formatDuration } from '../../engine/input/words'
import { onlyGame, readGames, type LoadedGame } from '../../experiments/formats/game'
import { episodeKey } from '../../experiments/formats/keys'
import { withoutYardstick } from '../../experiments/spec/options'
import { planSweep } from '../../experiments/spec/plan'
import { findGames } from '../../experiments/spec/shelf-games'
import { parseSpec } from '../../experiments/spec/spec'
import { flagOf } from './flags'
import {
  asFlags,
  gameEntry,
  LIST_FLAGS,
  notify,
  parseFlag,
  rulesFlag,
  shelfFor,
  specValue,
  type StoreOption,
} from './inputs'
import type { OutOption } from './output'

const SLOW_SECONDS = 5

export interface GameOptions extends StoreOption, OutOption {
  rules?: string
  rounds?: string
  budget?: string
  params?: string
  talk?: string
  information?: string
  beliefNoise?: string
  moves?: string
  dealSize?: string
  absent?: string
  first?: string
  forbidden?: string
  given?: string
  jitter?: string
  protocol?: string
  order?: string
  discounts?: string
  seed?: string
  json?: boolean
}

const SETTING_FLAGS = [
  'budget',
  'talk',
  'information',
  'beliefNoise',
  'moves',
  'dealSize',
  'jitter',
  'protocol',
  'order',
  'discounts',
] as const

/** `wanted` chooses among the games of a file that holds several. */
export function oneGame(given: string, options: StoreOption, wanted?: unknown): LoadedGame {
  const games =
    'file' in gameEntry(given)
      ? readGames(given, typeof wanted === 'string' ? wanted : undefined)
      : findGames(given, shelfFor(options))
  return games.find(({ label }) => label === wanted) ?? onlyGame(games, given)
}

/** A game that has parameters takes its rounds among those. */
function specFor(game: string, { family: name, file }: LoadedGame, options: GameOptions): object {
  const family = familyNamed(name)
  const { rounds } = options
  const lists = LIST_FLAGS.flatMap((list) =>
    options[list] === undefined ? [] : [[list, specValue(flagOf(list), options[list], list)] as const],
  )
  const settings = { ...omitBy(pick(options, SETTING_FLAGS), isUndefined), ...Object.fromEntries(lists) }
  const foreign = Object.keys(settings).find(
    (given) => !family.spec.settings.some((own) => own.name === given),
  )
  if (foreign) throw new InputError(`${flagOf(foreign)}: ${family.spec.label} have none. Leave it out.`)
  const params = options.params === undefined ? undefined : specValue('--params', options.params)
  const rules = rulesFlag(options.rules)
  if (!family.spec.params) {
    const games = [{ ...gameEntry(game), ...(params !== undefined && { params }) }]
    return { games, rules, ...omitBy({ rounds }, isUndefined), ...settings, ...withoutYardstick(family) }
  }
  const own = family.spec.params.declared(file).find((parameter) => parameter.name.endsWith('rounds'))!
  return {
    games: [{ ...gameEntry(game), params: mergeOver({ [own.name]: rounds }, params) }],
    rules,
    ...settings,
  }
}

export function warnIfSlow(seconds: number): void {
  if (seconds > SLOW_SECONDS) notify([`This may take roughly ${formatDuration(seconds)}. Ctrl+C stops it.`])
}

/** The episode has no moves yet. `loaded` is the game, if the caller has read it already. */
export async function openGame(
  game: string,
  agent: object,
  options: GameOptions,
  loaded?: LoadedGame,
): Promise<NamedEpisode> {
  const seed = parseFlag('--seed', seedSchema, options.seed ?? 0)
  const spec = { ...specFor(game, loaded ?? oneGame(game, options), options), agents: [agent] }
  const shelf = shelfFor(options)
  const plan = asFlags(() => planSweep(game, parseSpec(spec, shelf), shelf))
  if (plan.cells.length > 1)
    throw new InputError(
      'Give one value for each of --rules, --talk and --params. To compare several, run a sweep.',
    )
  notify(plan.notices)
  warnIfSlow(plan.seconds)
  const [{ key, setup, source, axes }] = plan.cells
  const file = await gameFrom(familyNamed(plan.family), source, seed)
  const names = { origin: episodeKey(key, seed, 0), label: String(axes.game) }
  return { ...names, setup, seed, repeat: 0, game: file, moves: [] }
}
