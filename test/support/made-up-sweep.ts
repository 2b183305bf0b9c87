// The benchmark uses this too, so it knows nothing of Vitest.
import { shelfOf } from '../../experiments/run/shelf'
import { planSweep } from '../../experiments/spec/plan'
import { parseSpec } from '../../experiments/spec/spec'
import { familyNamed } from '../../engine/games'
import { linkStoredEpisodes } from '../../experiments/store/cells'
import type { Store } from '../../experiments/store/database'
import { addMetricColumns, metricColumn } from '../../experiments/store/metric-columns'
import { metricSetOf } from '../../experiments/store/metric-sets'
import { saveGame } from '../../experiments/store/games'
import { packGame } from '../../experiments/formats/keys'
import { savePlan } from '../../experiments/store/sweeps'

/**
 * Fills an empty store with a finished sweep in a few statements, where playing it would take an hour. Its episodes
 * have scattered metrics, and no true keys, games or moves: they can be charted, and not replayed.
 */
export function madeUpSweep(store: Store, data: object): number {
  const spec = parseSpec(data, shelfOf(store, '.'))
  const plan = planSweep(spec.name ?? 'test', spec, shelfOf(store, '.'))
  const sweepId = savePlan(store, plan)
  const names = familyNamed(plan.family).spec.metrics.map(({ name }) => name)
  const values = names.map(() => 'abs(random() % 10000) / 7.0')
  store.write(() => {
    addMetricColumns(store, names)
    store.run(
      `INSERT INTO episodes (key, setup_id, seed, repeat, payoffs)
       SELECT format('k%06x%07x%06x', setup_id, seed, repeat), setup_id, seed, repeat, '[0,0]'
       FROM cells CROSS JOIN slots ON cell_id = cells.id`,
    )
    store.run(
      `INSERT INTO metrics (episode_id, ${names.map(metricColumn).join()}) SELECT id, ${values.join()} FROM episodes`,
    )
    store.run(
      `INSERT INTO records (episode_id, game_id, moves, metric_set) SELECT id, ?, '[]', ? FROM episodes`,
      ...[saveGame(store, packGame({})), metricSetOf(store, plan.family, names)],
    )
  })
  linkStoredEpisodes(store, sweepId)
  return sweepId
}
