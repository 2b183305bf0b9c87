import { createHash } from 'node:crypto'
import fc from 'fast-check'
import { describe, expect, test, vi } from 'vitest'
import type { Episode, Lineup } from '../../../engine/core/episode'
import { chooseLens } from '../../../engine/games/commitment/agents/learned/adaptive'
import { asAgent, plannerDecider } from '../../../engine/games/commitment/agents/learned/planner'
import { LearnedValue } from '../../../engine/games/commitment/agents/learned/value'
import { networksOf } from '../../../engine/games/commitment/agents/learned/weights'
import { LENS_NAMES } from '../../../engine/games/commitment/agents/lens'
import { lensAgent } from '../../../engine/games/commitment/agents/lens-agent'
import { explainTurn } from '../../../engine/games/commitment/replay/explanation'
import { commit, nothingCommitted, type Game } from '../../../engine/games/commitment/rules/game'
import { makeGameFile } from '../../../engine/games/commitment/rules/game-file'
import { commitmentMachine } from '../../../engine/games/commitment/rules/machine'
import { openNegotiation, type State } from '../../../engine/games/commitment/rules/protocol'
import { encodeMoves } from '../../../engine/games/commitment/rules/record'
import { RULE_SETS } from '../../../engine/games/commitment/rules/settings'
import { ExactPlay } from '../../../engine/games/commitment/solvers/exact'
import { range, sum } from '../../../engine/input/numbers'
import { driveSeats, playOn } from '../../support/play'
import { actionCounts, fuzz, games, settings } from '../arbitraries'
import { agent, generated, play, standard, seatAgents } from './table'

const SHIPPED = networksOf('shipped')
const SEEDS = range(12).map((i) => 2000 + i)
const SEARCHING = agent('planner', { effort: 40, exactEnding: false })
const distance = (a: number[], b: number[]) => sum(a.map((value, p) => Math.abs(value - b[p])))

test('the agents make only legal moves, whatever the budget, pairs, sizes and company', async () => {
  const seats = fc.array(
    fc.constantFrom(
      agent('adaptive'),
      agent('learned'),
      agent('planner', { effort: 10 }),
      SEARCHING,
      agent('lower'),
    ),
    { minLength: 1, maxLength: 3 },
  )
  await fc.assert(
    fc.asyncProperty(
      games({ actions: actionCounts([2, 4], [0, 8]) }),
      settings([1, 3], [1, 3]),
      seats,
      async (game, given, lineup) => {
        const negotiation = openNegotiation(game, given, 0)
        expect((await play(negotiation, ...lineup)).state.turn).toBe(negotiation.turns)
      },
    ),
    fuzz(0.75),
  )
})

test.each([
  ['adaptive', 1, 'd2c1a9a2ed07'],
  ['learned', 1, 'bb01c036c3b6'],
  ['planner', 2, 'f303226b415c'],
])(
  '%s makes the moves of its version %i, since stored episodes stand in for new ones',
  async (use, version, digest) => {
    const hash = createHash('sha256')
    for (const allOrNothing of [0, 0.5]) {
      const negotiation = await generated({ players: 4, actions: 8, goals: 20, allOrNothing }, 2007)
      for (const company of [agent(use), agent('lower')])
        hash.update(JSON.stringify((await play(negotiation, agent(use), company, company, company)).turns))
    }
    expect([agent(use).version, hash.digest('hex').slice(0, 12)]).toEqual([version, digest])
  },
)

test.each(['learned', 'planner'])('%s plays alike whatever the unit of the utilities', async (use) => {
  const turnsAt = async (game: Game, unit: number) => {
    const goals = game.goals.map((goal) => ({ ...goal, utilities: goal.utilities.map((u) => unit * u) }))
    const searching = agent(use, use === 'planner' ? { exactEnding: false, effort: 30 } : {})
    return (await play(standard({ ...game, goals }), searching, searching, searching)).turns
  }
  for (let seed = 0; seed < 12; seed++) {
    const { game } = await generated({ players: 3, actions: 3, goals: 5 }, seed)
    const usual = await turnsAt(game, 1)
    // Powers of two, so that scaling rounds nothing.
    for (const unit of [2 ** -23, 2 ** 23]) expect(await turnsAt(game, unit)).toEqual(usual)
  }
})

describe('adaptive', () => {
  const gameOf = (...utilities: number[][]): Game => ({
    players: [0, 1].map((p) => ({ name: `P${p}`, actions: [p] })),
    actions: [0, 1].map((owner) => ({ name: 'a', owner })),
    goals: utilities.map((own, g) => ({
      name: `G${g}`,
      kind: 'linear',
      requires: [g],
      utilities: own,
      pill: false,
    })),
    exclusive: [],
  })

  test.each([
    ['upper', gameOf([-9, -10], [1, 0]), 0.95, 0],
    ['lower', gameOf([9, -1], [-1, 9]), 0.1, 1],
    ['myopic', gameOf([5, 5], [-5, -5]), 0.5, 0],
    ['myopic', gameOf([0, 0], [0, 0]), 0, 0],
  ])('picks %s by harm and conflict', (lens, game, harm, conflict) => {
    expect(chooseLens(game, nothingCommitted(game))).toMatchObject({ lens, harm, conflict })
  })

  test('turns guarded once only harm is left', () => {
    const game = gameOf([5, 5], [-5, -5])
    expect(chooseLens(game, commit(nothingCommitted(game), [0])).lens).toBe('upper')
  })
})

describe('the learned value', () => {
  const valuesOf = (game: Game) =>
    new LearnedValue(standard(game), SHIPPED).evaluate(nothingCommitted(game), 37).values

  test('scales with the utilities, and ignores the order of goals', async () => {
    const { game } = await generated({ actions: 2 }, 2000)
    const goals = game.goals
      .map((goal) => ({ ...goal, utilities: goal.utilities.map((u) => 1e6 * u) }))
      .reverse()
    const scaled = valuesOf({ ...game, goals }).map((value) => value / 1e6)
    expect(distance(scaled, valuesOf(game))).toBeLessThan(1e-3)
  })

  test('foretells exact play better than the current payoff does', async () => {
    let [learned, current] = [0, 0]
    for (const seed of SEEDS) {
      const negotiation = await generated({ actions: 1 }, seed)
      const start = nothingCommitted(negotiation.game)
      const exact = new ExactPlay(negotiation, start).value(start, 37)
      learned += distance(valuesOf(negotiation.game), exact)
      current += sum(exact.map(Math.abs))
    }
    expect(learned).toBeLessThan(current / 2)
  })
})

describe('planner', () => {
  test('is exact play on a small game, unless its exact ending is off', async () => {
    const negotiation = await generated({ actions: 1 }, 2001)
    expect((await play(negotiation, agent('planner'))).payoffs).toEqual(
      (await play(negotiation, agent('exact'))).payoffs,
    )
    const decide = plannerDecider(negotiation, SHIPPED, { effort: 50, exactEnding: false })
    const decision = decide({ turn: 40, committed: nothingCommitted(negotiation.game), offer: null })
    expect(decision).toMatchObject({ method: { by: 'search' }, valued: 50 })
  })

  test.each([10, 60])('values at most %i states a turn at that effort, and counts each', async (effort) => {
    const negotiation = await generated({ players: 4 }, 2002)
    const spy = vi.spyOn(LearnedValue.prototype, 'evaluate')
    const methods = new Set<string>()
    for (const lenses of [0, 3]) {
      const decide = plannerDecider(negotiation, SHIPPED, { effort, exactEnding: false })
      const planner = asAgent((state) => {
        spy.mockClear()
        const decision = decide(state)
        expect(decision.valued).toBeLessThanOrEqual(effort)
        expect(spy.mock.calls.length).toBeLessThanOrEqual(decision.valued)
        methods.add(decision.method.by)
        return decision
      })
      const lens = lensAgent(negotiation, 'myopic', { partner: 'greedy' }, { seed: 0, repeat: 0 })
      await driveSeats(
        commitmentMachine(negotiation),
        range(4).map((seat) => (seat < lenses ? lens : planner)),
      )
    }
    spy.mockRestore()
    expect([...methods]).toEqual(expect.arrayContaining(['search', 'roll-outs']))
  })

  test('moves the same with nothing remembered from earlier turns', async () => {
    const negotiation = await generated({ players: 4, actions: 3 }, 2003)
    const forgetful = asAgent((state) =>
      plannerDecider(negotiation, SHIPPED, { effort: 40, exactEnding: false })(state),
    )
    const { moves } = await driveSeats(
      commitmentMachine(negotiation),
      range(4).map(() => forgetful),
    )
    expect(encodeMoves(moves, negotiation).moves).toEqual((await play(negotiation, SEARCHING)).turns)
  })

  test.each(LENS_NAMES)('gains by taking a seat among %s', async (lens) => {
    let gain = 0
    for (const seed of SEEDS) {
      const negotiation = await generated({}, seed)
      const others = agent(lens)
      gain += (await play(negotiation, agent('planner'), ...range(9).map(() => others))).payoffs[0]
      gain -= (await play(negotiation, others)).payoffs[0]
    }
    expect(gain).toBeGreaterThan(0)
  })

  test('refuses a pill that myopic takes', async () => {
    const negotiation = await generated(
      { players: 4, actions: 2, goals: 6, payoffs: 'negative', poisonPill: true },
      2005,
    )
    const [bait, pill] = negotiation.game.goals
    const offer = {
      partner: pill.utilities.findIndex((u) => u < 0),
      actions: [...bait.requires, ...pill.requires],
    }
    const turn = negotiation.order.indexOf(pill.utilities.findIndex((u) => u > 0))
    const state: State = { turn, committed: nothingCommitted(negotiation.game), offer }
    const answers = seatAgents(negotiation, [agent('myopic'), SEARCHING]).map((seat) => seat.move(state))
    expect(answers).toEqual([{ accept: true }, { accept: false }])
  })
})

describe('in the replay', () => {
  async function episodeOf(lineup: Lineup): Promise<Episode> {
    const negotiation = await generated({ players: 4 }, 2006)
    const { turns } = await play(negotiation, ...range(4).map((p) => lineup.seats?.[`P${p}`] ?? lineup.agent))
    const settings = { ...RULE_SETS.standard, rounds: 5, budget: 2, exact: false }
    const setup = { family: 'commitment', version: 1, game: { hash: '' }, settings, ...lineup }
    return { setup, seed: 2006, repeat: 0, game: makeGameFile(negotiation.game), moves: turns }
  }

  test('adaptive says which lens it chose, and why', async () => {
    const { lens, reasoning } = explainTurn(await episodeOf({ agent: agent('adaptive') }), 0)
    expect(reasoning).toMatchObject([
      { headline: `chose the ${lens} lens`, detail: expect.stringMatching(/^Harm is \d+%/) },
    ])
  })

  test.each([agent('learned'), SEARCHING])(
    '$use shows the offer that it made as its choice',
    async (seated) => {
      const episode = await episodeOf({ agent: seated })
      const turn = episode.moves.findIndex(Array.isArray)
      const [partner, , ...actions] = episode.moves[turn] as number[]
      expect(explainTurn(episode, turn).reasoning[0].offers[0]).toMatchObject({
        partner,
        actions,
        chosen: true,
      })
    },
  )

  test("an answer shows the partner's own gain first, and owns up to a small loss", async () => {
    const episode = await episodeOf({ agent: agent('learned') })
    const headlines = new Set<string>()
    for (const turn of episode.moves.keys()) {
      const [proposal, answer] = explainTurn(episode, turn).reasoning
      if (!answer) continue
      const [own, theirs] = answer.offers[0].gains
      expect([theirs, own]).toEqual(proposal.offers[0].gains)
      expect(answer.headline).toBe(
        own < -1e-9 ? 'expected a loss too small to tell from none' : 'expected no loss',
      )
      headlines.add(answer.headline)
    }
    expect(headlines.size).toBe(2)
  })

  test('a planner that plays on from the middle remembers the table', async () => {
    const episode = await episodeOf({ agent: agent('myopic'), seats: { P1: SEARCHING } })
    for (const played of [2, 3, 5])
      expect((await playOn({ ...episode, moves: episode.moves.slice(0, played) })).moves).toEqual(
        episode.moves,
      )
  })
})
