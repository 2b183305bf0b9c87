import { deviation } from 'd3-array'
import { expect, test } from 'vitest'
import { negotiationOf } from '../../../engine/games/commitment/replay/replayed'
import { utilitySpread } from '../../../engine/games/commitment/rules/game'
import { parseGame } from '../../../engine/games/commitment/rules/game-file'
import { range } from '../../../engine/input/numbers'
import { parseEpisodeText } from '../../../experiments/formats/episode'
import { portableSpec } from '../../../experiments/run/combine'
import { answer, outlineOf } from '../../../experiments/reports/views'
import { withDataset } from '../../../experiments/store/columns'
import { getSweep } from '../../../experiments/store/sweeps'
import { river } from '../../engine/river'
import { makeEpisodeFile, playCell, transcribe } from '../../support/play'
import { refusal } from '../../support/refusal'
import { storeWith } from '../../support/store'
import { rowsOf } from '../agents/helpers'
import { plan } from '../run/helpers'

const spec = (more: object, game: unknown = 'poison-pill') => ({
  games: [{ game }],
  agents: ['myopic'],
  ...more,
})
const cells = (more: object, game?: unknown) => plan(spec(more, game)).cells
const WAIVER = { player: 'Fishers', action: 'waive damage claims' }
const MOORINGS = { player: 'Fishers', action: 'move the moorings' }
const DREDGE = { player: 'Port', action: 'dredge the channel' }

test('a list is one value, a list of lists is an axis, and equal changes share a key', () => {
  const labels = (absent: unknown) => cells({ absent }).map(({ axes }) => axes.absent)
  expect([labels('Town'), labels(['town', 'PORT', 'Town'])]).toEqual([['Town'], ['Port, Town']])
  expect(labels([[], ['Town'], ['Town', 'Port'], ['Port', 'Town']])).toEqual([
    undefined,
    'Town',
    'Port, Town',
  ])
  expect(
    cells({
      first: [
        ['Town', 'Port'],
        ['Port', 'Town'],
      ],
    }),
  ).toHaveLength(2)
  const unchanged = {
    absent: [],
    forbidden: 'None',
    given: [[]],
    first: [],
    opening: [],
    openingAccepted: true,
    jitter: 0,
  }
  expect(cells(unchanged)[0].key).toBe(cells({})[0].key)
})

test.each([
  [{ absent: ['Twon'] }, 'Unknown player "Twon". Did you mean "Town"?'],
  [{ absent: ['Town', ['Port']] }, 'Give one list, or to compare several a list of lists'],
  [{ absent: ['Town', 'Port', 'Fishers'] }, 'Every party is absent.'],
  [{ forbidden: ['dredge the channel'] }, 'Give an action as { player: NAME, action: NAME }.'],
  [{ forbidden: { ...WAIVER, player: 'Port' } }, 'Port has no action "waive damage claims".'],
  [{ forbidden: WAIVER, given: [DREDGE, WAIVER] }, '"waive damage claims" is both given and forbidden.'],
  [
    { opening: WAIVER, forbidden: WAIVER },
    'Port cannot open with this. "waive damage claims" cannot be committed',
  ],
  [{ opening: WAIVER, absent: 'Fishers' }, 'Fishers is absent.'],
])('%j is refused', (changes, message) => expect(refusal(() => cells(changes))).toContain(message))

test('what depends on the game is refused too', () => {
  const pair = river().exclusive![0]
  expect(refusal(() => cells({ given: pair }, river()))).toContain('exclude each other')
  expect(refusal(() => cells({ opening: 'pass' }, { ...river(), order: undefined }))).toContain(
    'Name that party under "first"',
  )
  expect(refusal(() => plan({ games: [{ generate: { players: 3 } }], absent: 'P3' }))).toContain(
    'Unknown player "P3"',
  )
})

test('results name the changes, and the saved spec gives the same sweep', async () => {
  const { store } = await storeWith(spec({ forbidden: [[], [WAIVER]] }))
  const played = await storeWith(spec({ forbidden: [[WAIVER, DREDGE]] }), store)
  expect(rowsOf(played).map(({ forbidden, payoffs }) => [forbidden, payoffs])).toEqual([
    ['none', [43, 10, 13]],
    ['Fishers: waive damage claims', [33, 32, 13]],
    ['Port: dredge the channel; Fishers: waive damage claims', [18, 17, 11]],
  ])
  const saved = portableSpec(store, getSweep(store, played.sweepId))!
  expect(saved).toMatchObject({ forbidden: [[], [WAIVER], [WAIVER, DREDGE]] })
  expect(plan(saved).cells).toHaveLength(3)
})

test('an opening offer is answered by its partner, unless it is set to be accepted', async () => {
  const firstTurn = async (more: object) => {
    const { episode } = await playCell(cells({ agents: ['upper'], ...more })[0])
    const read = await parseEpisodeText(JSON.stringify(makeEpisodeFile(episode)), 'episode.json')
    expect(read.setup).toEqual(episode.setup)
    return transcribe(episode, { graded: false }).match(/^ +1\S* +(.*)/m)![1]
  }
  const opening = [DREDGE, MOORINGS, WAIVER]
  expect(await firstTurn({ opening })).toMatch(/^Port offers Fishers.*waive damage claims.; rejected/)
  expect(await firstTurn({ opening, openingAccepted: true })).toMatch(/waive damage claims.; accepted/)
  expect(await firstTurn({ opening: 'pass', first: 'Fishers' })).toBe('Fishers passes.')
})

test("jitter moves every utility by the seed's own draws, the same at every level and under every other change", () => {
  const utilities = (more: object, seed: number) => {
    const [{ setup, source }] = cells(more, river())
    const { game } = negotiationOf({ setup, seed, repeat: 0, game: (source as { file: object }).file })
    return game.goals.flatMap((goal) => goal.utilities)
  }
  const truth = utilities({}, 0)
  const noise = (more: object, seed: number) =>
    utilities(more, seed).map((utility, at) => utility - truth[at])
  expect(noise({ jitter: 0.4, absent: 'Coast' }, 5)).toEqual(
    noise({ jitter: 0.2 }, 5).map((one) => expect.closeTo(2 * one, 9)),
  )
  const draws = range(200).flatMap((seed) => noise({ jitter: 0.5 }, seed))
  expect(draws).not.toContain(0)
  expect(deviation(draws)! / utilitySpread(parseGame(river()))).toBeCloseTo(0.5, 1)
})

test('the first chart is by the change, with other changes held, and the claims leave changed games out', async () => {
  const { store, sweepId } = await storeWith({
    games: [{ generate: { players: 3, actions: 1, goals: 4 } }],
    absent: [[], ['P0']],
    jitter: [0, 0.5],
    seeds: 3,
  })
  withDataset(store, [sweepId], (data) => {
    const [{ metric, by, filters }] = outlineOf(data).headlines
    expect([by, filters]).toEqual([['absent'], { jitter: [0] }])
    const claims = answer(data, { view: 'claims', metric, by: [], filters: {} })
    expect(claims.caption).toContain('Games that a what-if setting has changed are left out.')
    expect(new Set(claims.records.map(({ n }) => n))).toEqual(new Set([3]))
  })
})

test('with jitter, exact play is refused beforehand where only some seeds could be solved', () => {
  const spec = { games: [{ generate: { players: 12, actions: 2 } }], exact: true, rounds: 1 }
  expect(plan(spec).cells[0].setup.settings.exact).toBe(true)
  expect(() => plan({ ...spec, jitter: 0.2 })).toThrow(/too large.*with jitter.*Set exact to false/)
})
