// `npm run bench [name]`: runs every *.bench.ts beside this file, or those whose name contains `name`.
// `-- --against COMMIT [--turns N]` adds the rows that compare this build with another: see against.ts.
import { availableParallelism, cpus } from 'node:os'
import { parseArgs } from 'node:util'
import Table from 'cli-table3'
import { chooseBaseline } from './against'
import type { Measure } from './measure'

const benchmarks = import.meta.glob<() => Promise<Measure[]>>('./*.bench.ts', { import: 'default' })
const nameOf = (path: string) => path.slice('./'.length, -'.bench.ts'.length)

const round = (value: number) => value.toLocaleString('en-US', { maximumSignificantDigits: 3 })
const show = (value: number, unit: Measure['unit'], range?: number[]) =>
  `${round(value)} ${unit}${range ? ` (${range.map(round).join(' to ')})` : ''}`

const isMet = ({ value, unit, target }: Measure) =>
  target === undefined || (unit === '×' || unit === 'steps/s' ? value >= target : value <= target)

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { against: { type: 'string' }, turns: { type: 'string', default: '3' } },
})
const [wanted = ''] = positionals
const chosen = Object.keys(benchmarks).filter((path) => nameOf(path).includes(wanted))
if (chosen.length === 0) {
  console.error(`No such benchmark. Choose from: ${Object.keys(benchmarks).map(nameOf).join(', ')}.`)
  process.exit(2)
}
if (!/^[1-9]\d*$/.test(values.turns)) {
  console.error('--turns takes a whole number from 1 up.')
  process.exit(2)
}
if (values.against !== undefined) chooseBaseline(values.against, Number(values.turns))

const table = new Table({
  head: ['Work', 'Measured', 'Target', ''],
  colAligns: ['left', 'right', 'right', 'left'],
  style: { head: [], border: [], compact: true },
})
for (const path of chosen) {
  console.error(`Measuring ${nameOf(path)}…`)
  const benchmark = await benchmarks[path]()
  for (const measure of await benchmark()) {
    const { work, value, unit, target, range } = measure
    const verdict = target === undefined ? ['', ''] : [show(target, unit), isMet(measure) ? 'met' : 'MISSED']
    table.push([work, show(value, unit, range), ...verdict])
    if (!isMet(measure)) process.exitCode = 1
  }
}
console.log(`${cpus()[0]?.model}, ${availableParallelism()} cores, Node ${process.versions.node}`)
console.log(table.toString())
