import Table from 'cli-table3'
import { pick } from 'es-toolkit'
import { formatCount, printable, quote } from '../../engine/input/words'
import { describeState } from '../../experiments/analysis/sweep-state'
import { listSweeps } from '../../experiments/store/sweeps'
import { notify, withStore, type StoreOption } from './inputs'
import { printJson, printLine } from './output'

export async function list(options: StoreOption & { json?: boolean }): Promise<void> {
  const [listed, path] = await withStore(options, (store) => [listSweeps(store), store.path] as const)
  notify(
    listed.flatMap(({ name, state, error }) =>
      state === 'interrupted' && error ? `${quote(name)} was interrupted. ${error}` : [],
    ),
  )
  const sweeps = listed.map((sweep) =>
    pick(sweep, ['name', 'state', 'planned', 'done', 'failed', 'createdAt', 'notes']),
  )
  if (options.json) return printJson(sweeps)
  if (sweeps.length === 0) return console.error(`There are no sweeps in ${path} yet. Try "parley run paper".`)
  const table = new Table({
    head: ['Sweep', 'State', 'Planned', 'Done', 'Failed', 'Created'],
    colAligns: ['left', 'left', 'right', 'right', 'right', 'left'],
    style: { head: [], border: [], compact: true },
  })
  for (const { name, state, planned, done, failed, createdAt } of sweeps) {
    table.push([
      printable(name),
      describeState({ state, done, failed }),
      ...[planned, done, failed].map(formatCount),
      createdAt.slice(0, 10),
    ])
  }
  await printLine(table.toString())
}
