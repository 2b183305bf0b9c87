import Table from 'cli-table3'
import { printable } from '../../engine/input/words'

/** Prints a table, or says on standard error that there is nothing in it. */
export function printRows(head: string[], rows: string[][], none = ''): void {
  if (rows.length === 0) return console.error(none)
  const table = new Table({ head, style: { head: [], border: [], compact: true } })
  table.push(...rows.map((row) => row.map(printable)))
  console.log(table.toString())
}
