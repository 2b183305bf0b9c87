import Table from 'cli-table3'
import { printable } from '../../engine/input/words'
import { printLine } from './output'

/** Prints a table, or says on standard error that there is nothing in it. */
export async function printRows(head: string[], rows: string[][], none = ''): Promise<void> {
  if (rows.length === 0) return console.error(none)
  const table = new Table({ head, style: { head: [], border: [], compact: true } })
  table.push(...rows.map((row) => row.map(printable)))
  await printLine(table.toString())
}
