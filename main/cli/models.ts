import { CAP_UNITS, formatMoney, type Cap } from '../../engine/core/cost'
import { InputError } from '../../engine/input/errors'
import { CAP_LIMITS, priceSchema } from '../../engine/input/setting-ranges'
import { formatCount } from '../../engine/input/words'
import { removeEntry, saveModel } from '../../experiments/agents/manage'
import { changeSettings, currencyOf, currencySchema, readSettings } from '../../experiments/agents/settings'
import { printRows } from './columns'
import { parseFlag } from './inputs'
import { printLine } from './output'

export function add(
  name: string,
  id: string,
  { endpoint, promptPrice, replyPrice }: Partial<Record<'endpoint' | 'promptPrice' | 'replyPrice', string>>,
): void {
  if ((promptPrice === undefined) !== (replyPrice === undefined))
    throw new InputError('Give both --prompt-price and --reply-price, or neither.')
  const prices =
    promptPrice === undefined
      ? undefined
      : {
          prompt: parseFlag('--prompt-price', priceSchema, promptPrice),
          reply: parseFlag('--reply-price', priceSchema, replyPrice),
        }
  saveModel({ name, id, endpoint, prices })
}

export const remove = (name: string): void => removeEntry('models', name)

export function list(): Promise<void> {
  const settings = readSettings()
  return printRows(
    ['Model', 'Id', 'Endpoint', 'Prices per million tokens'],
    Object.entries(settings.models).map(([name, { id, endpoint, prices }]) => [
      name,
      id,
      endpoint ?? '(environment)',
      prices ? `${prices.prompt} ${currencyOf(settings)} prompt, ${prices.reply} reply` : 'none',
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

export async function cap(flags: Partial<Record<keyof Cap | 'currency', string>>): Promise<void> {
  const changes = CAP_UNITS.flatMap((unit) =>
    flags[unit] === undefined
      ? []
      : [
          [
            unit,
            flags[unit] === 'none' ? undefined : parseFlag(`--${unit}`, CAP_LIMITS[unit], flags[unit]),
          ] as const,
        ],
  )
  const currency = parseFlag('--currency', currencySchema.optional(), flags.currency)
  if (changes.length > 0 || currency) {
    changeSettings((settings) => {
      Object.assign(settings.cap, Object.fromEntries(changes))
      settings.currency = currency ?? settings.currency
    })
  }
  const settings = readSettings()
  for (const unit of CAP_UNITS) {
    const limit = settings.cap[unit]
    const amount = limit && (unit === 'money' ? formatMoney(limit, currencyOf(settings)) : formatCount(limit))
    await printLine(`${unit}: ${amount ? `${amount} a sweep` : 'no cap'}`)
  }
}
