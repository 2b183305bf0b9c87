import { existsSync } from 'node:fs'
import { formatNumber, formatSigned, plural } from '../../engine/input/words'
import { joinCommand, removeEntry, saveAgent, splitCommand } from '../../experiments/agents/manage'
import { readSettings } from '../../experiments/agents/settings'
import { printRows } from './columns'
import { gameEntry, shelfFor, type StoreOption } from './inputs'
import { printLine } from './output'

export function add(
  name: string,
  words: string[],
  { lens, timeout }: { lens?: string; timeout?: string },
): void {
  const command = words.length === 1 && !existsSync(words[0]) ? splitCommand(words[0]) : words
  saveAgent({ name, lens, timeout, command: command.length > 0 ? command : undefined })
  console.error(`Added. Try it with "parley agents check ${name}".`)
}

export const remove = (name: string): void => removeEntry('agents', name)

export function list(): Promise<void> {
  return printRows(
    ['Agent', 'Kind', 'Runs'],
    Object.entries(readSettings().agents).map(([name, entry]) =>
      'lens' in entry
        ? [name, 'lens', entry.lens]
        : [name, 'program', `${joinCommand(entry.command)} in ${entry.folder}`],
    ),
    'You have added no agents yet. Try "parley agents add".',
  )
}

export async function check(name: string, options: StoreOption & { game?: string }): Promise<void> {
  const [{ checkAgent }, { withHost }] = await Promise.all([
    import('../../experiments/studies/agent-check'),
    import('./hosted'),
  ])
  const game = options.game === undefined ? undefined : gameEntry(options.game)
  const { findings, lenses } = await withHost((host) => checkAgent(name, host, shelfFor(options), game))
  for (const { title, fault } of findings)
    await printLine(fault ? `FAILED  ${title}: ${fault}` : `ok      ${title}`)
  if (lenses.length > 0) {
    await printRows(
      ['Lens', 'Error against exact values', 'Bias', 'Time per decision'],
      lenses.map(({ lens, error, bias, secondsPerDecision }) => [
        lens,
        formatNumber(error),
        formatSigned(bias),
        `${formatNumber(1000 * secondsPerDecision, 3)} ms`,
      ]),
    )
  }
  const failed = findings.filter(({ fault }) => fault).length
  if (failed > 0) throw new Error(`${plural(failed, 'check')} failed.`)
}
