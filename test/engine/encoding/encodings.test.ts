import { describe, expect, test } from 'vitest'
import { gameFrom } from '../../../engine/core/family'
import { PythonRandom } from '../../../engine/core/random/python-random'
import { familyOf } from '../../../engine/games'
import { range } from '../../../engine/input/numbers'
import { plan } from '../../experiments/run/helpers'
import { allowedIn, decisionAt, fieldsOf, playAtRandom, reachableMoves } from './helpers'

async function open(entry: object, seed = 1) {
  const [cell] = plan({ games: [entry] }).cells
  const family = familyOf(cell)
  return family.open(await gameFrom(family, cell.source, seed), cell.setup.settings, seed)
}

const GAMES = {
  commitment: { generate: { players: 3, actions: 2, goals: 3 }, rounds: 2 },
  simultaneous: {
    game: 'poison-pill',
    rounds: 2,
    moves: 'simultaneous',
    information: 'private',
    dealSize: 3,
  },
  price: { game: 'company_car' },
  resources: { game: 'resource_allocation' },
  issues: { game: 'integrative_negotiations' },
  offers: { generate: { parties: 3, issues: 2, options: 3 }, rounds: 2 },
  vote: { generate: { parties: 3, issues: 2, options: 3 }, rounds: 1, protocol: 'vote' },
}

describe.each(Object.entries(GAMES))('%s', (name, entry) => {
  test('allowed actions make valid moves only, and every observation is finite', async () => {
    for (const seed of range(30)) {
      const match = await open(entry, seed)
      const history = playAtRandom(match, new PythonRandom([seed]), ({ encoding, decision }) =>
        expect(Object.values(fieldsOf(encoding, decision)).flat().every(Number.isFinite)).toBe(true),
      )
      expect(match.account(history, { graded: false }).turns.filter((turn) => 'invalid' in turn)).toEqual([])
    }
  })

  // Trained policies depend on every number. Never record these again: add an encoding with a new version.
  test('encoding 1 is as it was released', async () => {
    const match = await open(entry)
    const shown: string[] = []
    const history = playAtRandom(match, new PythonRandom([5]), ({ encoding, decision, state }) => {
      const fields = Object.entries(fieldsOf(encoding, decision)).map(
        ([field, values]) =>
          `${field} [${encoding.layout.fields[field]}]: ${values.map((value) => +value.toFixed(3)).join(' ')}`,
      )
      const allowed = allowedIn(encoding, decision).map(
        (action) => `${action} ${encoding.actionNames()[action]}`,
      )
      const heading = `${match.seats[match.toMove(state)!]}, in turn ${match.turn(state) + 1}`
      shown.push([heading, ...fields, `Allowed: ${allowed.join(', ')}`].join('\n'))
    })
    const text = [
      match.transcript(history, { graded: false }).join('\n'),
      shown[0],
      shown[shown.length >> 1],
      shown.at(-1),
    ]
    await expect(`${text.join('\n\n')}\n`).toMatchFileSnapshot(`recorded/${name}.txt`)
  })
})

const offersAtFirst = async (entry: object) => {
  const match = await open(entry)
  return reachableMoves(match, match.start()).filter(({ type }) => type === 'offer')
}

test('every whole price can be named, and so can a limit that lies between two', async () => {
  const params = { min_price: 100.5, max_price: 420.25, buyer_batna: 9000, seller_batna: 0 }
  for (const opener of ['A', 'B']) {
    const offers = await offersAtFirst({ game: 'company_car', params, opener })
    expect(new Set(offers.map(({ price }) => price))).toEqual(
      new Set([100.5, ...range(320).map((n) => 101 + n), 420.25]),
    )
  }
})

test('every split of whole hours can be named', async () => {
  const offers = await offersAtFirst({ game: 'resource_allocation', params: { total_resources: 40 } })
  const legal = range(41).flatMap((gpu) =>
    range(41 - gpu).flatMap((cpu) => (gpu < 5 || cpu < 5 ? [] : `${gpu} ${cpu}`)),
  )
  expect(new Set(offers.map(({ gpu, cpu }) => `${gpu} ${cpu}`))).toEqual(new Set(legal))
})

test('every package and every deal can be named, each in one way', async () => {
  for (const [entry, count] of [
    [GAMES.issues, 81],
    [GAMES.offers, 9],
  ] as const) {
    const offers = (await offersAtFirst(entry)).map((offer) => JSON.stringify(offer))
    expect([offers.length, new Set(offers).size]).toEqual([count, count])
  }
})

test('all divisions of items have one layout, although their options differ', async () => {
  const matches = await Promise.all(range(40).map((seed) => open({ generate: { kind: 'items' } }, seed)))
  const decisions = matches.map((match) => decisionAt(match, match.start()))
  const distinct = (of: (one: (typeof decisions)[0]) => unknown) =>
    new Set(decisions.map((one) => JSON.stringify(of(one)))).size
  expect(distinct(({ encoding }) => [encoding.layout, encoding.actionCount])).toBe(1)
  expect(distinct(({ encoding, decision }) => fieldsOf(encoding, decision).options)).toBeGreaterThan(3)
})

test("redline's buyer moves from the vendor's figure by powers of ten, and its vendor has no encoding", async () => {
  const match = await open({ game: 'redline-negotiate' })
  const { encoding, decision } = decisionAt(match, match.start())
  expect(fieldsOf(encoding, decision)).toEqual({
    ...{ time: [0], last_round: [0], midpoint: [1], demand: [0], choice: [1, 0, 0, 0, 0, 0, 0] },
    ...{ opening: [Math.fround(0.1)], figure: [Math.fround(0.1)], draft: [Math.fround(0.1)] },
  })
  const steps = ['+1', '-9', '0', '0', '0', '0', '-1'].map((step) =>
    encoding.actionNames().indexOf(`step ${step}`),
  )
  expect(steps.map((step) => decision.choose(step)).at(-1)).toEqual({ type: 'offer', amount: 199_999 })
  expect(() => match.training!.encoding(1)).toThrow(/scores only its buyer/)
})
