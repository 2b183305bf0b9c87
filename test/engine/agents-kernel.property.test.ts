// The lenses' side of the kernel is held to the plain engine by episodes.property.test.ts.
import { readFileSync } from 'node:fs'
import fc from 'fast-check'
import { afterEach, describe, expect, test, vi } from 'vitest'
import { AGENTS_BINARY, agentsBinaryModule } from '../../build-kernel.js'
import { LensEvaluator } from '../../engine/games/commitment/agents/evaluator'
import { FEATURES } from '../../engine/games/commitment/agents/learned/network'
import { LearnedValue } from '../../engine/games/commitment/agents/learned/value'
import { networksOf } from '../../engine/games/commitment/agents/learned/weights'
import { searchingAgent } from '../../engine/games/commitment/agents/lens-agent'
import { OwnLensEvaluator } from '../../engine/games/commitment/agents/own-lens'
import { Workspace } from '../../engine/games/commitment/agents/workspace'
import { PythonRandom } from '../../engine/core/random/python-random'
import {
  commit,
  completedPair,
  linearised,
  nothingCommitted,
  type Game,
} from '../../engine/games/commitment/rules/game'
import { commitmentMachine } from '../../engine/games/commitment/rules/machine'
import { openNegotiation } from '../../engine/games/commitment/rules/protocol'
import { randomNetwork } from '../../experiments/studies/training/adam'
import { driveSeats } from '../support/play'
import { actionCounts, fuzz, games, lenses, settings, underProtocols } from './arbitraries'
import { digestOfDecisions } from './learned/decisions'
import { generated } from './learned/table'
import { plainLensValue } from './plain'
import { plainLearnedValue } from './plain/learned-value'

const DECISIONS = 'ea5e20fb6d94'

afterEach(() => void vi.restoreAllMocks())

test('the committed kernel is what its source compiles to', async () => {
  expect(readFileSync(AGENTS_BINARY, 'utf8') === (await agentsBinaryModule()), 'Run `npm run kernel`.').toBe(
    true,
  )
})

test('the learned value and its features are those of the plain reading, to the last digit', () => {
  const drawn = games({ actions: actionCounts([2, 4], [0, 5]), goals: 12 })
  const hidden = fc.array(fc.noBias(fc.integer({ min: 1, max: 64 })), { maxLength: 3 })
  const networks = fc.oneof(
    fc.constant(networksOf('shipped')),
    fc.array(
      hidden.map((sizes) => randomNetwork(sizes, new PythonRandom(sizes.concat(FEATURES)))),
      { maxLength: 3 },
    ),
  )
  const steps = fc.array(fc.tuple(fc.noBias(fc.nat(19)), fc.noBias(fc.nat(99))), {
    minLength: 2,
    maxLength: 3,
  })
  // With linear goals alone, the second network's features are revised and not worked out afresh.
  const game = fc.oneof(drawn, drawn.map(linearised))
  const property = fc.property(
    game,
    settings([1, 5], [1, 3]),
    networks,
    steps,
    (game, given, nets, steps) => {
      const negotiation = openNegotiation(game, given, 0)
      const value = new LearnedValue(negotiation, nets)
      let committed = nothingCommitted(game)
      for (const [action, late] of steps) {
        if (action < game.actions.length && !completedPair(game, committed, [action]))
          committed = commit(committed, [action])
        const turn = late % (negotiation.turns + 1)
        const found = { described: value.describe(committed, turn), ...value.evaluate(committed, turn) }
        // As JSON, which makes no difference between the two zeros.
        expect(JSON.stringify(found)).toBe(
          JSON.stringify(plainLearnedValue(negotiation, nets, committed, turn)),
        )
      }
    },
  )
  fc.assert(property, fuzz(0.75))
})

test('the planner weighs the offers that its version 2 does, at the same values', async () => {
  expect(await digestOfDecisions()).toBe(DECISIONS)
})

describe('when the memory is freed', () => {
  const { tidy } = Workspace.prototype

  /** The next use of each workspace finds its memory so full that it is freed. */
  function fillMemory(): void {
    const filled = new Set<Workspace>()
    vi.spyOn(Workspace.prototype, 'tidy').mockImplementation(function (this: Workspace, isNewcomer) {
      if (filled.has(this)) return tidy.call(this, isNewcomer)
      filled.add(this)
      const { epoch } = this
      // More than a workspace keeps, however often it has been freed before.
      this.kernel.allocate(2 ** 25)
      tidy.call(this, true)
      expect(this.epoch).toBe(epoch + 1)
    })
  }

  test('before every move, the agents play as they did', async () => {
    expect(await digestOfDecisions(fillMemory)).toBe(DECISIONS)
  })

  test('an earlier position is refused, and not read', async () => {
    const negotiation = await generated({}, 0)
    const [evaluator, start] = [new LensEvaluator(negotiation, 'upper'), nothingCommitted(negotiation.game)]
    const earlier = evaluator.locate(start)
    const value = evaluator.lens.value(earlier, 0)
    fillMemory()
    expect(evaluator.lens.value(evaluator.locate(start), 0)).toBe(value)
    expect(() => evaluator.lens.value(earlier, 0)).toThrow('A position was kept')
  })
})

test("a lens file with a built-in lens's formula plays as that lens, whatever it does with its arguments", async () => {
  const small = games({ actions: actionCounts([2, 3], [0, 3]) })
  const conditions = underProtocols(settings([1, 2], [1, 2]), { information: 'public' })
  const property = fc.asyncProperty(small, conditions, lenses, async (game, given, lens) => {
    const negotiation = openNegotiation(game, given, 0)
    const [kept, returned] = [[] as Uint8Array[], new Float64Array(game.players.length)]
    const formula = (seen: Game, state: Uint8Array) => {
      const held = new Set([...state.keys()].filter((action) => state[action]))
      returned.set(seen.players.map((_, p) => plainLensValue(seen, given, lens, held, p)))
      seen.order = []
      kept.push(state.fill(7))
      return returned
    }
    const [own, builtIn] = await Promise.all(
      [new OwnLensEvaluator(negotiation, formula), new LensEvaluator(negotiation, lens)].map(
        async (evaluator) => {
          const search = { partner: 'mcts', simulations: 12, exploration: 10 } as const
          const agent = searchingAgent(evaluator, search, { seed: 0, repeat: 0 })
          const { moves } = await driveSeats(
            commitmentMachine(negotiation),
            game.players.map(() => agent),
          )
          return moves.map((move) => ('accept' in move ? move : [move.partner, new Set(move.actions)]))
        },
      ),
    )
    expect(own).toEqual(builtIn)
    expect(new Set(kept.map(({ buffer }) => buffer)).size).toBe(kept.length)
    expect(kept.every((state) => state.every((flag) => flag === 7))).toBe(true)
  })
  await fc.assert(property, fuzz(0.5))
})
