import { capLimit } from '../../engine/input/setting-ranges'
import { formatCount } from '../../engine/input/words'
import { removeEntry, saveModel } from '../../experiments/agents/manage'
import { changeSettings, readSettings } from '../../experiments/agents/settings'
import { printRows } from './columns'
import { parseFlag } from './inputs'
import { printLine } from './output'

export const add = (name: string, id: string, { endpoint }: { endpoint?: string }): void =>
  saveModel({ name, id, endpoint })

export const remove = (name: string): void => removeEntry('models', name)

export function list(): Promise<void> {
  return printRows(
    ['Model', 'Id', 'Endpoint'],
    Object.entries(readSettings().models).map(([name, { id, endpoint }]) => [
      name,
      id,
      endpoint ?? '(environment)',
    ]),
    'There are no models yet. Try "parley models add", or name one in a spec as model:ID.',
  )
}

export async function test(name: string): Promise<void> {
  const { testModel } = await import('../../experiments/agents/models')
  const { works, findings } = await testModel(name)
  if (!works) throw new Error(findings.join('\n'))
  await printLine(findings.join('\n'))
}

export async function cap(flags: { calls?: string; tokens?: string }): Promise<void> {
  const units = ['calls', 'tokens'] as const
  const changes = units.flatMap((unit) =>
    flags[unit] === undefined
      ? []
      : [[unit, flags[unit] === 'none' ? undefined : parseFlag(`--${unit}`, capLimit, flags[unit])] as const],
  )
  if (changes.length > 0) changeSettings(({ cap }) => Object.assign(cap, Object.fromEntries(changes)))
  const now = readSettings().cap
  for (const unit of units)
    await printLine(`${unit}: ${now[unit] ? `${formatCount(now[unit])} a sweep` : 'no cap'}`)
}
