// Every way to solve an endgame, forced on games that would not be solved that way.
import { readFileSync } from 'node:fs'
import { Worker } from 'node:worker_threads'
import fc from 'fast-check'
import { afterEach, describe, expect, test, vi } from 'vitest'
import { BINARY, binaryModule } from '../../build-kernel.js'
import {
  commit,
  completedPair,
  nothingCommitted,
  payoffs,
  type Game,
} from '../../engine/games/commitment/rules/game'
import { openNegotiation, proposerAt } from '../../engine/games/commitment/rules/protocol'
import { RULE_SETS } from '../../engine/games/commitment/rules/settings'
import { endgameCost, exactRefusal } from '../../engine/games/commitment/solvers/cost'
import { Endgame, type Strategy } from '../../engine/games/commitment/solvers/endgame'
import { ExactPlay } from '../../engine/games/commitment/solvers/exact'
import { solveByPayoffs } from '../../engine/games/commitment/solvers/induction'
import { solveByRanks, type RankedOptions } from '../../engine/games/commitment/solvers/ranked'
import { abandon, type Helpers } from '../../engine/games/commitment/solvers/ranked/schedule'
import { quickSolver } from '../../engine/games/commitment/solvers/solver'
import { range } from '../../engine/input/numbers'
import { actionCounts, fuzz, games, settings, underProtocols } from './arbitraries'
import { closeTo } from './close'
import { PlainExactPlayer, type PlainSettings } from './plain'

/** Real threads. Each has taken a task before the solve's own thread goes on, or a small game would be over first. */
const threads = (count: number): Helpers => ({
  count,
  start(job, thread) {
    const tasksTaken = () => Atomics.load(new Int32Array(job.memory.buffer), 0)
    const [before, deadline] = [tasksTaken(), Date.now() + 60_000]
    new Worker('./out/main/solve-thread.js', { workerData: [job, thread] })
    while (tasksTaken() === before) if (Date.now() > deadline) throw new Error('The thread did not start.')
  },
})

function open(game: Game, given: PlainSettings) {
  const negotiation = openNegotiation(game, given, 0)
  const endgame = new Endgame(negotiation, nothingCommitted(game))
  return {
    negotiation,
    endgame,
    byPayoffs: () => solveByPayoffs(negotiation, endgame, 0),
    byRanks: (options?: RankedOptions) => solveByRanks(negotiation, endgame, 0, options),
  }
}
type Opened = ReturnType<typeof open>

/** The first turn and state in which two strategies make different offers, if any. */
function difference({ negotiation, endgame }: Opened, first: Strategy, second: Strategy) {
  for (let turn = 0; turn < negotiation.turns; turn++)
    for (let state = 0; state < endgame.stateCount; state++)
      if (first.offer(state, turn) !== second.offer(state, turn)) return { turn, state }
  return null
}

const inTwosOrThrees = (rounds: [number, number], budget: [number, number]) =>
  underProtocols(settings(rounds, budget), { information: 'public', moves: 'sequential' })
const small = games({ actions: actionCounts([2, 4], [0, 4], [2, 7]), goals: 10 })
const usual = (rounds: number, budget: number): PlainSettings => ({ ...RULE_SETS.standard, rounds, budget })

/** Each action has a goal of its own, and pays each player `utility`. */
function separableGame(owned: number[], utility: (action: number, player: number) => number): Game {
  const actions = owned.flatMap((count, owner) => range(count).map((a) => ({ name: `a${a}`, owner })))
  const [all, order] = [range(actions.length), range(owned.length)]
  return {
    players: order.map((p) => ({ name: `P${p}`, actions: all.filter((a) => actions[a].owner === p) })),
    actions,
    goals: all.map((a) => ({
      name: `G${a}`,
      kind: 'linear',
      pill: false,
      requires: [a],
      utilities: order.map((p) => utility(a, p)),
    })),
    order,
    exclusive: [],
  }
}

afterEach(() => void vi.unstubAllGlobals())

describe('the offers and values are those of the plain engine', () => {
  const WAYS: [string, (opened: Opened) => Strategy | null, number][] = [
    ['by payoffs', ({ byPayoffs }) => byPayoffs(), 0.2],
    ['by narrow ranks', ({ byRanks }) => byRanks(), 0.4],
    ['by wide ranks', ({ byRanks }) => byRanks({ wide: true }), 0.2],
    ['in many tiles', ({ byRanks }) => byRanks({ grain: 16 }), 0.2],
    ['on two threads', ({ byRanks }) => byRanks({ grain: 16, helpers: threads(1) }), 0.08],
  ]
  test.each(WAYS)('%s', (_, solve, share) => {
    const masks = fc.array(fc.noBias(fc.nat(127)), { minLength: 4, maxLength: 4 })
    const property = fc.property(small, inTwosOrThrees([1, 2], [1, 3]), masks, (game, given, masks) => {
      const opened = open(game, given)
      const { negotiation, endgame } = opened
      const [strategy, plain, start] = [
        solve(opened)!,
        new PlainExactPlayer(game, given),
        nothingCommitted(game),
      ]
      for (const state of [0, ...masks].map((mask) => mask % endgame.stateCount)) {
        const held = endgame.actionsIn(state)
        if (completedPair(negotiation.game, start, held)) continue
        for (let turn = 0; turn < negotiation.turns; turn++) {
          const [offer, expected] = [strategy.offer(state, turn), plain.decide(new Set(held), turn)]
          expect({
            partner: offer?.partner ?? proposerAt(negotiation, turn),
            actions: endgame.actionsIn(offer?.actions ?? 0),
            payoffs: payoffs(game, commit(start, endgame.actionsIn(strategy.ending(state, turn)))),
          }).toEqual({
            partner: expected.partners[0],
            actions: expected.actions.toSorted((a, b) => a - b),
            payoffs: closeTo(expected.payoffs, 8),
          })
        }
      }
    })
    fc.assert(property, fuzz(share))
  })
})

describe('ranks make the offer that payoffs do, in every state and turn', () => {
  function agree(
    game: fc.Arbitrary<Game>,
    conditions: fc.Arbitrary<PlainSettings>,
    share: number,
    options?: RankedOptions,
  ) {
    const property = fc.property(game, conditions, (game, given) => {
      const opened = open(game, given)
      expect(difference(opened, opened.byRanks(options)!, opened.byPayoffs())).toBeNull()
    })
    // Shrinking a failure would start thousands of threads.
    fc.assert(property, { ...fuzz(share), endOnFailure: options?.helpers !== undefined })
  }
  const allLive = (actions: fc.Arbitrary<number[]>) =>
    games({ actions, goals: 20, goalSize: 10 }).filter(
      ({ goals, actions }) => new Set(goals.flatMap((goal) => goal.requires)).size === actions.length,
    )

  test('over many rounds, of which only the last few are solved', () => {
    let turns = 0
    agree(small, inTwosOrThrees([16, 20], [1, 2]), 0.5, {
      onTurn: (solved) => (turns = Math.max(turns, solved)),
    })
    expect(turns).toBeLessThan(16 * 4 - 1)
  })

  test('in memory that holds the ranks of an earlier solve', () => {
    const opened = open(
      separableGame([2, 2], () => 1),
      usual(4, 2),
    )
    opened.byRanks()
    expect(difference(opened, opened.byRanks()!, opened.byPayoffs())).toBeNull()
  })

  test('with more offers than a byte can number', () => {
    const game = allLive(actionCounts([2, 2], [5, 5]))
    agree(game, settings([1, 2], [4, 5]), 0.03)
    agree(game, settings([1, 2], [4, 5]), 0.02, { wide: true })
  })

  test('with more states than a tile, or a block of the payoffs', () =>
    agree(allLive(actionCounts([4, 7], [1, 3], [13, 14])), settings([2, 3], [1, 2]), 0.03))

  test('while three threads race through many rounds', () =>
    agree(allLive(actionCounts([4, 6], [1, 3], [11, 12])), settings([7, 9], [1, 2]), 0.02, {
      grain: 16,
      helpers: threads(2),
    }))

  test.each([
    ['whole', (a: number, p: number) => (-1) ** (a >> p) * 2 ** ((a + 5 * p) % 16)],
    ['irrational', (a: number, p: number) => Math.sin((a + 1) ** 2 + p)],
    ['unevenly spread', (a: number, p: number) => (a === p ? 5000 : Math.sin((a + 1) ** 2 + p))],
  ])('with more ranks than 16 bits can number, from %s utilities', (_, utility) => {
    const opened = open(separableGame([6, 5, 5], utility), usual(1, 1))
    expect(difference(opened, opened.byRanks()!, opened.byPayoffs())).toBeNull()
  })

  test('or else are refused, where payoffs differ by about the tolerance', () => {
    const nudges = fc.array(fc.constantFrom(0, 0, 0, 0, 0, 0, 0, 0, 2e-10, -6e-10, 1e-9, 3e-9), {
      minLength: 40,
      maxLength: 40,
    })
    const seen = { ranked: 0, refused: 0 }
    const property = fc.property(small, settings([1, 3], [1, 2]), nudges, (game, given, nudges) => {
      const goals = game.goals.map((goal, g) => ({
        ...goal,
        utilities: goal.utilities.map((utility, p) => Math.sign(utility) + nudges[4 * g + p]),
      }))
      const opened = open({ ...game, goals }, given)
      const ranked = opened.byRanks()
      seen[ranked ? 'ranked' : 'refused']++
      if (ranked) expect(difference(opened, ranked, opened.byPayoffs())).toBeNull()
    })
    fc.assert(property, fuzz(3))
    expect(Math.min(seen.ranked, seen.refused)).toBeGreaterThan(20)
  })
})

test('one payoff is rounded as it is in the table', () => {
  const property = fc.property(small, (game) => {
    const { endgame } = open(game, usual(1, 1))
    const table = endgame.tabulate(1, new Float64Array(endgame.stateCount))
    expect(range(table.length).map((state) => endgame.payoffIn(1, state))).toEqual([...table])
  })
  fc.assert(property, fuzz(0.3))
})

describe('exact play', () => {
  const generous = (players: number) =>
    separableGame(
      range(players).map(() => 2),
      () => 1,
    )
  const solve = (game: Game, given: PlainSettings, helpers?: Helpers) =>
    new ExactPlay(openNegotiation(game, given, 0), nothingCommitted(game), 0, undefined, helpers)

  test('makes the last of more offers than 16 bits can number', () => {
    const game = separableGame([8, 8], () => 1)
    expect(solve(game, usual(1, 8)).offer(nothingCommitted(game), 1).actions).toEqual(range(16))
  })

  test('keeps its answers while other games are solved', () => {
    const game = generous(4)
    const exact = solve(game, usual(1, 2))
    solve(
      separableGame([2, 2, 2, 2], () => -1),
      usual(1, 2),
    )
    expect(exact.value(nothingCommitted(game), 0)).toEqual([8, 8, 8, 8])
  })

  test('is found where ties are no order: no one action is worth an offer, and two are', () => {
    const game = separableGame([4, 4], () => 6e-10)
    expect(open(game, usual(1, 1)).byRanks()).toBeNull()
    expect(solve(game, usual(1, 1)).offer(nothingCommitted(game), 1).actions).toHaveLength(2)
  })

  test('reaches 24 actions, but is not quick enough to grade 20, and refuses 24 without WebAssembly', () => {
    const game = generous(12)
    const [negotiation, start] = [openNegotiation(game, usual(5, 2), 0), nothingCommitted(game)]
    expect(exactRefusal(endgameCost(negotiation, start, 0))).toBeNull()
    expect(quickSolver(negotiation, commit(start, [0, 1, 2, 3]), 0)).toBeNull()
    vi.stubGlobal('WebAssembly', undefined)
    expect(() => solve(game, usual(5, 2))).toThrow(/24 actions .* too large.*its memory could not be had/)
  })

  test('needs no helper to start, and fails if one does', () => {
    const game = generous(4)
    const absent = solve(game, usual(1, 2), { count: 1, start() {} })
    expect(absent.value(nothingCommitted(game), 0)).toEqual([8, 8, 8, 8])
    expect(() => solve(game, usual(1, 2), { count: 1, start: abandon })).toThrow(
      'A thread of exact play failed.',
    )
  })
})

test('the committed kernel is what its source compiles to', async () => {
  expect(readFileSync(BINARY, 'utf8') === (await binaryModule()), 'Run `npm run kernel`.').toBe(true)
})
