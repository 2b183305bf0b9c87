// What a worker sends back, as JSON, and the checks that stand between it and the store.
import { inflateRawSync } from 'node:zlib'
import { z } from 'zod'
import { familyNamed } from '../../../engine/games'
import { MAX_FILE_BYTES } from '../../../engine/input/limits'
import { parse } from '../../../engine/input/schema'
import { gameHash, type PackedGame } from '../../formats/keys'
import type { EpisodeResult } from '../../store/episodes'
import type { Batch, BatchResult } from '../batch'
import { foreignText } from './roll'

/** `fault` is why the worker has no result. It is never an episode's failure. */
export type Outcome = { result: BatchResult } | { fault: string; attempts?: number }

const replySchema = z.object({
  job: z.string(),
  worker: foreignText,
  result: z.unknown().optional(),
  fault: foreignText.optional(),
  attempts: z.int().min(1).default(1),
})

export type WorkerReply = z.output<typeof replySchema>

/** JSON has no infinity. */
const infinite = z.enum(['Infinity', '-Infinity']).transform(Number)

const resultSchema = z.array(
  z.object({
    game: z.object({ hash: z.string(), content: z.string() }).optional(),
    /** Named once for the game, since names would be most of a reply. */
    metrics: z.array(z.string()),
    episodes: z.array(
      z.union([
        z.tuple([
          z.string(),
          z.array(z.number().nullable()).min(1),
          z.array(z.union([z.number(), z.null(), infinite])),
        ]),
        z.string(),
      ]),
    ),
  }),
)

function writeResult(result: BatchResult): object[] {
  return result.map(({ game, episodes }) => {
    const metrics = Object.keys(episodes.find((episode) => 'metrics' in episode)?.metrics ?? {})
    const write = (value: number | null): unknown =>
      Math.abs(value ?? 0) === Infinity ? String(value) : value
    return {
      game: game && { hash: game.hash, content: Buffer.from(game.content).toString('base64') },
      metrics,
      episodes: episodes.map((episode) =>
        'error' in episode
          ? episode.error
          : [episode.moves, episode.payoffs, metrics.map((name) => write(episode.metrics[name]))],
      ),
    }
  })
}

export const writeReply = (job: string, worker: string, outcome: Outcome): string =>
  JSON.stringify({
    job,
    worker,
    ...('result' in outcome ? { result: writeResult(outcome.result) } : outcome),
  })

/** Null for something that is no reply at all. */
export function readReply(text: string): WorkerReply | null {
  try {
    return replySchema.parse(JSON.parse(text))
  } catch {
    return null
  }
}

function demand(holds: boolean, otherwise: string): void {
  if (!holds) throw new Error(otherwise)
}

/** Sweeps share games by their hashes, so a false one would spoil others too. */
function readGame({ hash, content }: { hash: string; content: string }): PackedGame {
  const bytes = Buffer.from(content, 'base64')
  const json = inflateRawSync(bytes, { maxOutputLength: 10 * MAX_FILE_BYTES, chunkSize: 4096 })
  demand(gameHash(json) === hash, 'A game does not match its hash.')
  return { hash, content: bytes }
}

/** Throws unless `data` has exactly the batch's episodes, each in a form that the store can take. */
export function readResult(data: unknown, batch: Batch): BatchResult {
  const games = parse(resultSchema, data)
  const known = new Set([
    'seconds',
    ...familyNamed(batch.setups[0].family).spec.metrics.map(({ name }) => name),
  ])
  const names = games.find(({ metrics }) => metrics.length > 0)?.metrics ?? []
  demand(
    new Set(names).size === names.length && names.every((name) => known.has(name)),
    'It has an unknown metric.',
  )
  demand(games.length === batch.games.length, 'It has the wrong number of games.')
  return games.map(({ game, episodes }, index) => {
    demand(episodes.length === batch.games[index].episodes.length, 'It has the wrong number of episodes.')
    const isGenerated = 'generate' in batch.source
    const read = (episode: (typeof episodes)[number]): EpisodeResult => {
      if (typeof episode === 'string') return { error: episode }
      const [moves, payoffs, values] = episode
      demand(game !== undefined || !isGenerated, 'An episode lacks its game.')
      demand(values.length > 0 && values.length === names.length, 'An episode lacks its metrics.')
      demand(Array.isArray(JSON.parse(moves)), 'An episode lacks its moves.')
      const metrics: Record<string, number | null> = {}
      names.forEach((name, place) => (metrics[name] = values[place]))
      return { moves, payoffs: payoffs.map((payoff) => payoff ?? NaN), metrics }
    }
    demand(
      games[index].metrics.every((name, place) => name === names[place]),
      'Its games differ in their metrics.',
    )
    return { game: game && isGenerated ? readGame(game) : undefined, episodes: episodes.map(read) }
  })
}
