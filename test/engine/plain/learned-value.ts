// The learned value, read directly: every state from scratch, one swap at a time, and with the networks that training
// uses. Sums are in the engine's order, so the two agree to the last digit.
import type { Network } from '../../../engine/games/commitment/agents/learned/network'
import { toleranceOf, type Committed } from '../../../engine/games/commitment/rules/game'
import type { Negotiation } from '../../../engine/games/commitment/rules/protocol'
import { range, sum, TOLERANCE } from '../../../engine/input/numbers'

const soft = (x: number) => x / (1 + Math.abs(x))
const product = (factors: number[]) => factors.reduce((a, b) => a * b, 1)

function outlook({ game, order, turns, budget }: Negotiation, committed: Committed, turn: number) {
  const players = range(game.players.length)
  const goalsOf = (a: number, kind?: string) =>
    game.goals.filter((goal) => goal.requires.includes(a) && goal.kind === (kind ?? goal.kind))
  const required = range(game.actions.length).filter((a) => goalsOf(a).length > 0)
  const isExcluded = (a: number) =>
    game.exclusive.some((pair) => pair.includes(a) && pair.some((b) => committed[b]))
  const open = required.filter((a) => !committed[a] && turn < turns && !isExcluded(a))
  const stakes = sum(game.goals.flatMap(({ utilities }) => utilities.map(Math.abs)))
  const scale = stakes > TOLERANCE ? stakes / (players.length * required.length) : 1
  const tolerance = toleranceOf(game) * Math.min(1, scale)
  const chance = game.actions.map((_, a) => (open.includes(a) ? 0.5 : +required.includes(a) * committed[a]))
  const owner = (a: number) => game.actions[a].owner
  const openOf = (p: number) => open.filter((a) => owner(a) === p)
  const turnsLeft = (p: number) =>
    range(turns).filter((t) => t >= turn && order[t % order.length] === p).length
  const missing = (requires: number[]) => requires.filter((a) => !committed[a]).length
  const restOf = (requires: number[], a: number) =>
    product(requires.filter((b) => b !== a).map((b) => chance[b]))
  const linear = (a: number, p: number) =>
    sum(goalsOf(a, 'linear').map(({ utilities, requires }) => utilities[p] / requires.length))
  const worth = (a: number, p: number) =>
    goalsOf(a, 'all-or-nothing').reduce(
      (all, g) => all + restOf(g.requires, a) * g.utilities[p],
      linear(a, p),
    )

  /** What `b` is worth to `p` when it is swapped for `a`. */
  const worthBeside = (b: number, a: number, p: number) => {
    const joint = goalsOf(a, 'all-or-nothing').filter(
      (g) => missing(g.requires) === 2 && g.requires.includes(b),
    )
    return worth(b, p) + sum(joint.map(({ utilities }) => (1 - chance[a] - chance[b]) * utilities[p]))
  }

  function demand() {
    const of = game.actions.map(() => ({
      ...{ unclaimed: 1, leftToOwner: 1, offered: 0, asked: 0 },
      ...{ swapsOut: 0, swapsIn: 0, bestSwap: -10 * scale, counterpart: 0 },
    }))
    const weightOf = (gain: number, partnerGain: number) => {
      const square = (gain / scale) * (gain / scale)
      return gain > tolerance && partnerGain >= -tolerance ? square * square * square : 0
    }
    for (const p of order.toReversed()) {
      for (const a of openOf(p)) of[a].leftToOwner = of[a].unclaimed
      if (turnsLeft(p) === 0) continue
      const weights = game.actions.map((_, a) => weightOf(of[a].unclaimed * worth(a, p), worth(a, owner(a))))
      let total = sum(open.map((a) => weights[a]))
      for (const a of openOf(p)) {
        let swapped = 0
        for (const b of open.filter((b) => owner(b) !== p)) {
          const [given, paid] = [worth(a, p), worth(a, owner(b))]
          const [mine, theirs] = [worthBeside(b, a, p), worthBeside(b, a, owner(b))]
          const margin = Math.min(given + mine, paid + theirs)
          for (const [one, other] of [
            [a, b],
            [b, a],
          ]) {
            of[one].bestSwap = Math.max(of[one].bestSwap, margin)
            if (margin < -tolerance) continue
            of[one][one === a ? 'swapsOut' : 'swapsIn']++
            of[one].counterpart = Math.max(of[one].counterpart, chance[other])
          }
          const [aLeft, bLeft] = [of[a].unclaimed, of[b].unclaimed]
          const weight = weightOf(aLeft * given + bLeft * mine, aLeft * paid + bLeft * theirs)
          weights[b] += weight
          swapped += weight
        }
        weights[a] += swapped
        total += swapped
      }
      for (const a of total > 0 ? open : []) {
        const room = turnsLeft(p) * Math.min(budget, openOf(owner(a)).length)
        const share = Math.min(1, (room * weights[a]) / total)
        of[a][owner(a) === p ? 'offered' : 'asked'] += share
        of[a].unclaimed *= 1 - share
      }
    }
    return of
  }

  function features(): number[][] {
    const demands = demand()
    return open.map((a) => {
      const [p, d] = [owner(a), demands[a]]
      const [own, left] = [worth(a, p), turnsLeft(p)]
      const preferred = openOf(p).filter((b) => worth(b, p) > own + tolerance).length
      const gains = players.filter((q) => q !== p && turnsLeft(q) > 0).map((q) => worth(a, q))
      const wholes = goalsOf(a, 'all-or-nothing')
      const distant = wholes.filter(({ requires }) => missing(requires) > 1)
      const certain = wholes.reduce((all, g) => all + +!distant.includes(g) * g.utilities[p], linear(a, p))
      const prospect = (sign: number) =>
        soft(sum(distant.map((g) => Math.max(0, sign * g.utilities[p]) / missing(g.requires))) / scale)
      return [
        ...[soft((2 * own) / scale), +(own > tolerance), +(own < -tolerance), +(left > 0)],
        ...[left > 1 ? 1 - 1 / Math.min(left, 4) : 0, 1 - (order.indexOf(p) + 1) / order.length],
        +(own > tolerance && preferred < left * budget),
        ...[soft((openOf(p).length - 1) / budget), soft(preferred / budget)],
        ...[soft(Math.max(0, ...gains) / scale), soft(gains.filter((gain) => gain > tolerance).length / 2)],
        soft(sum(gains) / (players.length * scale)),
        ...[1 - d.unclaimed, 1 - d.leftToOwner, d.offered, soft(d.asked), soft(d.swapsOut), soft(d.swapsIn)],
        ...[soft((2 * d.bestSwap) / scale), d.counterpart],
        soft(Math.min(turns - turn, 4 * players.length) / open.length),
        ...[soft((4 * certain) / scale), prospect(1), prospect(-1)],
        Math.max(0, ...distant.map(({ requires }) => 2 / missing(requires))),
        Math.max(0, ...distant.map(({ requires }) => restOf(requires, a))),
        ...[2 * chance[a] - 1, +(certain < -tolerance)],
      ].map(Math.fround)
    })
  }

  return { open, chance, features, restOf }
}

export function plainLearnedValue(
  negotiation: Negotiation,
  networks: Network[],
  committed: Committed,
  turn: number,
) {
  const { game } = negotiation
  const { open, chance, features, restOf } = outlook(negotiation, committed, turn)
  for (const network of networks)
    features().forEach((row, i) => (chance[open[i]] = network.chance(Float32Array.from(row), 0)))
  const described = features().map((row, i) => ({ action: open[i], features: row }))
  for (const pair of game.exclusive) {
    const both = chance[pair[0]] + chance[pair[1]]
    if (both > 1) for (const a of pair) chance[a] /= both
  }
  const shares = game.goals.map(({ kind, requires }) =>
    kind === 'linear' ? sum(requires.map((a) => chance[a])) / requires.length : restOf(requires, -1),
  )
  return {
    described,
    values: game.players.map((_, p) => sum(game.goals.map(({ utilities }, g) => shares[g] * utilities[p]))),
    chances: chance,
    uncertainty: Math.sqrt(sum(chance.map((x) => x * (1 - x)))),
  }
}
