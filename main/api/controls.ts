import { availableParallelism } from 'node:os'
import { z } from 'zod'
import { refuseEarlierReader } from '../../experiments/run/earlier-reader'
import { describeSpending } from '../../experiments/run/forecast'
import { getSweep } from '../../experiments/store/sweeps'
import { version } from '../../package.json'
import { workersSchema } from '../pool'
import { drafting } from './drafting'
import { control, rowId } from './procedure'
import { queueAt, queueControls } from './queue'
import { settingsControls } from './settings'

const line = z.object({ key: z.string(), branch: rowId.nullable() })

export const CONTROLS = {
  ...settingsControls,
  ...drafting,
  ...queueControls,
  about: control(z.object({}), (_, { store }) => ({
    version,
    storePath: store.path,
    cores: availableParallelism(),
    folder: process.cwd(),
  })),
  listSweeps: control(z.object({}), (_, { store, runs }) =>
    runs.list().map((sweep) => ({ ...sweep, spending: describeSpending(store, sweep.id) })),
  ),
  startSweep: control(
    z.object({ id: rowId, workers: workersSchema.optional(), queue: z.string().optional() }),
    ({ id, workers, queue }, { store, runs }) => {
      refuseEarlierReader(store, id)
      runs.start(getSweep(store, id).id, workers, queue === undefined ? undefined : queueAt(queue))
    },
  ),
  pauseSweep: control(z.object({ id: rowId }), ({ id }, { runs }) => runs.pause(id)),

  startMeasure: control(
    z.object({ sweep: rowId, name: z.string(), retry: z.boolean().optional() }),
    ({ sweep, ...orders }, { measuring }) => measuring.start({ sweepId: sweep, ...orders }),
  ),
  stopMeasure: control(z.object({ sweep: rowId }), ({ sweep }, { measuring }) => measuring.stop(sweep)),
  measureRun: control(z.object({ sweep: rowId }), ({ sweep }, { measuring }) => measuring.of(sweep)),

  /** Lets the external agents of a branch or a saved game play, until it ends or a person must move. */
  playLine: control(line, (name, { lines }) => lines.start(name)),
  followLine: control(line, (name, { lines }) => lines.follow(name)),
  stopLine: control(line, (name, { lines }) => lines.stop(name)),
}
