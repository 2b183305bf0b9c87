// What models are asked for and what that costs: in calls, in tokens and, with the user's prices, in money.
import { sum } from '../input/numbers'
import { formatCount, numberFormat, plural } from '../input/words'

export interface Tokens {
  prompt: number
  reply: number
}

/** What an episode asks of models, roughly, if no reply has to be asked for again. Its tokens are the prompts'. */
export interface Demand {
  calls: number
  tokens: number
}

export interface Usage extends Demand {
  /** By the model's name. Money is worked out from these, so that a corrected price corrects what was spent. */
  byModel: Record<string, Tokens>
}

export interface Cost extends Demand {
  /** Present where some model has prices. It leaves out the `unpriced` tokens. */
  money?: number
  unpriced: number
}

export const CAP_UNITS = ['calls', 'tokens', 'money'] as const

/** The most that one sweep may spend on models. */
export type Cap = Partial<Record<(typeof CAP_UNITS)[number], number>>

export const noUsage = (): Usage => ({ calls: 0, tokens: 0, byModel: {} })

export function addUsage(usage: Usage, model: string, { prompt, reply }: Tokens, calls = 1): void {
  const before = Object.hasOwn(usage.byModel, model) ? usage.byModel[model] : { prompt: 0, reply: 0 }
  usage.byModel[model] = { prompt: before.prompt + prompt, reply: before.reply + reply }
  usage.calls += calls
  usage.tokens += prompt + reply
}

/** Prices are for a million tokens. */
export function costOf(
  { calls, tokens, byModel }: Usage,
  pricesOf: (model: string) => Tokens | undefined,
): Cost {
  const priced = Object.entries(byModel).flatMap(([model, { prompt, reply }]) => {
    const prices = pricesOf(model)
    return prices
      ? { tokens: prompt + reply, money: (prompt * prices.prompt + reply * prices.reply) / 1e6 }
      : []
  })
  return {
    calls: Math.round(calls),
    tokens: Math.round(tokens),
    ...(priced.length > 0 && { money: sum(priced.map(({ money }) => money)) }),
    unpriced: Math.round(tokens - sum(priced.map((part) => part.tokens))),
  }
}

const inCents = numberFormat({ minimumFractionDigits: 2, maximumFractionDigits: 2 })
const inTwoDigits = numberFormat({ maximumSignificantDigits: 2 })

export const formatMoney = (amount: number, currency: string): string =>
  `${amount > 0 && amount < 0.1 ? inTwoDigits(amount) : inCents(amount)} ${currency}`

export const formatInUnit = (unit: keyof Cap, amount: number, currency: string): string =>
  unit === 'money' ? formatMoney(amount, currency) : plural(amount, unit.slice(0, -1))

function inMoney({ money, unpriced }: Cost, currency: string): string {
  if (money === undefined) return ''
  return ` (${formatMoney(money, currency)}${unpriced > 0 ? `, without ${plural(unpriced, 'token')} that have no price` : ''})`
}

export const describeCost = (cost: Cost, currency: string): string =>
  `${plural(cost.calls, 'model call')} and ${plural(cost.tokens, 'token')}${inMoney(cost, currency)}`

/** What some work would ask of models, beside what its sweep has spent and may spend. */
export interface CostForecast extends Cost {
  spent: Cost
  cap: Cap
  currency: string
}

export function describeDemand({ spent, cap, currency, ...cost }: CostForecast): string {
  const roughly = (value: number): number => Number(value.toPrecision(2))
  const rough = {
    ...cost,
    tokens: roughly(cost.tokens),
    money: cost.money && roughly(cost.money),
    unpriced: roughly(cost.unpriced),
  }
  const asked = `About ${describeCost(rough, currency)}, without retries or reasoning.`
  const caps = CAP_UNITS.flatMap((unit) => {
    const used = unit === 'money' ? formatMoney(spent.money ?? 0, currency) : formatCount(spent[unit])
    return cap[unit]
      ? `${formatInUnit(unit, cap[unit], currency)}${spent[unit] ? ` (${used} spent)` : ''}`
      : []
  })
  return `${asked} ${caps.length > 0 ? `It stops at ${caps.join(' or ')}.` : 'No cap is set.'}`
}
