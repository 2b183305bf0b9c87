// What every registered game of every family owes, with each agent that may play it.
import { describe, expect, test } from 'vitest'
import type { NamedEpisode } from '../../engine/core/episode'
import { makeEpisodeFile } from '../../engine/core/episode-file'
import type { Family } from '../../engine/core/family'
import { FAMILIES } from '../../engine/games'
import { InputError } from '../../engine/input/errors'
import { parseEpisodeText } from '../../experiments/formats/episode'
import type { PlannedCell } from '../../experiments/spec/plan'
import { plan } from '../experiments/sweeps/helpers'

const SEED = 3

/** Agents that the planner refuses for this game are left out. Short games and searches keep this quick. */
function cellsFor(family: Family, entry: object): PlannedCell[] {
  const brief = family.settings.some(({ name }) => name === 'rounds') && { rounds: 1, exact: false }
  return family.agents.flatMap(({ name }) => {
    try {
      return plan({ games: [entry], agents: [name], ...brief }).cells.filter(
        ({ review }) => review.secondsPerEpisode < 0.2,
      )
    } catch (error) {
      if (error instanceof InputError) return []
      throw error
    }
  })
}

const GAMES = FAMILIES.flatMap((family) => [
  ...Object.keys(family.builtIn).map((game) => ({ family, name: game, entry: { game } })),
  ...(family.generator.length > 0
    ? [{ family, name: 'generated', entry: { generate: { players: 3, actions: 2, goals: 4 } } }]
    : []),
])

describe.each(GAMES)('$name', ({ family, entry }) => {
  const { records } = family
  const cells = cellsFor(family, entry)

  async function play({ setup, source }: PlannedCell) {
    const table = await family.open(source, SEED)
    const moves = await table.play(setup, 0)
    const episode: NamedEpisode = {
      origin: 'test',
      label: 'test',
      setup,
      seed: SEED,
      repeat: 0,
      game: table.file,
      moves,
    }
    return { episode, score: table.score(setup, moves) }
  }

  test('the default agents can play it, and its file is in canonical form', async () => {
    expect(cells.map(({ setup }) => setup.agent.use)).toEqual(expect.arrayContaining(family.defaultAgents))
    const { file } = await family.open(cells[0].source, SEED)
    expect(JSON.stringify(family.checkGame(file))).toBe(JSON.stringify(file))
  })

  describe.each(cells.map((cell) => ({ cell, agent: cell.setup.agent.use })))(
    'played by $agent',
    ({ cell }) => {
      const played = play(cell)

      test('every move is legal, and the game ends exactly with the last', async () => {
        const { episode } = await played
        expect(await records.check(episode)).toEqual({ over: true })
        expect(await records.check({ ...episode, moves: episode.moves.slice(0, -1) })).toEqual({
          over: false,
        })
        await expect(
          records.check({ ...episode, moves: [...episode.moves, episode.moves[0]] }),
        ).rejects.toThrow(InputError)
        expect(
          (await records.write(episode, { graded: false })).turns.filter((turn) => 'invalid' in turn),
        ).toEqual([])
      })

      test('it comes out the same again, and when taken up from the middle', async () => {
        const { episode, score } = await played
        expect(await play(cell)).toEqual({ episode, score })
        const half = episode.moves.slice(0, Math.floor(episode.moves.length / 2))
        expect((await records.playOn({ ...episode, moves: half }, null, null)).moves).toEqual(episode.moves)
      })

      test('its file replays to the record, with a figure or null for each declared metric', async () => {
        const { episode, score } = await played
        const file = await makeEpisodeFile(episode, { graded: false })
        const read = await parseEpisodeText(JSON.stringify(file), 'episode.json')
        const table = await family.open({ file: read.game }, SEED)
        expect(await makeEpisodeFile(read, { graded: false })).toEqual(file)
        expect(table.score(read.setup, read.moves)).toEqual(score)
        expect(file.payoffs).toEqual(score.payoffs)
        expect(Object.keys(score.metrics).sort()).toEqual(family.metrics.map(({ name }) => name).sort())
        expect(
          Object.values(score.metrics).filter((value) => value !== null && !Number.isFinite(value)),
        ).toEqual([])
      })
    },
  )
})
