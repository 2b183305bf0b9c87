// `npm run bench [name]`: runs every *.bench.ts beside this file, or those whose name contains `name`.
import { availableParallelism, cpus } from 'node:os'
import Table from 'cli-table3'
import type { Measure } from './measure'

const benchmarks = import.meta.glob<() => Promise<Measure[]>>('./*.bench.ts', { import: 'default' })
const nameOf = (path: string) => path.slice('./'.length, -'.bench.ts'.length)

const show = (value: number, unit: Measure['unit']) =>
  `${value.toLocaleString('en-US', { maximumSignificantDigits: 3 })} ${unit}`

const isMet = ({ value, unit, target }: Measure) =>
  target === undefined || (unit === '×' ? value >= target : value <= target)

const wanted = process.argv[2] ?? ''
const chosen = Object.keys(benchmarks).filter((path) => nameOf(path).includes(wanted))
if (chosen.length === 0) {
  console.error(`No such benchmark. Choose from: ${Object.keys(benchmarks).map(nameOf).join(', ')}.`)
  process.exit(2)
}

const table = new Table({
  head: ['Work', 'Measured', 'Target', ''],
  colAligns: ['left', 'right', 'right', 'left'],
  style: { head: [], border: [], compact: true },
})
for (const path of chosen) {
  console.error(`Measuring ${nameOf(path)}…`)
  const benchmark = await benchmarks[path]()
  for (const measure of await benchmark()) {
    const { work, value, unit, target } = measure
    const verdict = target === undefined ? ['', ''] : [show(target, unit), isMet(measure) ? 'met' : 'MISSED']
    table.push([work, show(value, unit), ...verdict])
    if (!isMet(measure)) process.exitCode = 1
  }
}
console.log(`${cpus()[0]?.model}, ${availableParallelism()} cores, Node ${process.versions.node}`)
console.log(table.toString())
