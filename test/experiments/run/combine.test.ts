import { expect, test } from 'vitest'
import { combinedSpec, portableSpec } from '../../../experiments/run/combine'
import type { Store } from '../../../experiments/store/database'
import { getSweep } from '../../../experiments/store/sweeps'
import { storeWith } from '../../support/store'

const generated = { games: [{ generate: { players: 3, actions: 1, goals: 3 } }] }
const keysIn = (store: Store) => store.column('SELECT key FROM episodes ORDER BY key')

test('an extension that covers the sweep takes the place of its first spec', async () => {
  const { store, sweepId } = await storeWith({ ...generated, agents: 'myopic', seeds: 2 })
  await storeWith({ ...generated, agents: ['myopic', 'upper'], seeds: 3 }, store)
  expect(combinedSpec(store, getSweep(store, sweepId))).toMatchObject({
    games: [{}],
    agents: [{}, {}],
    seeds: 3,
  })
})

test('the saved spec gives the very same episodes in another store, however the sweep grew', async () => {
  const { store, sweepId } = await storeWith({ ...generated, agents: 'myopic', seeds: 3 })
  await storeWith({ ...generated, agents: 'lower', rules: 'published', seeds: [7], rounds: 2 }, store)
  await storeWith({ games: [{ game: 'poison-pill', budget: 1 }], seating: { Fishers: 'upper' } }, store)
  const elsewhere = await storeWith(portableSpec(store, getSweep(store, sweepId))!)
  expect(keysIn(elsewhere.store)).toEqual(keysIn(store))
  expect(keysIn(store)).toHaveLength(7)
})
