import {
  addUsage,
  CAP_UNITS,
  costOf,
  formatInUnit,
  type Cap,
  type Cost,
  type CostForecast,
  type Usage,
} from '../../engine/core/cost'
import { tokensOf } from '../../engine/core/models'
import { quote } from '../../engine/input/words'
import type { Meter } from './connection'
import { Halt, Wasted } from './faults'
import type { ChatRequest } from './provider'
import { currencyOf, pricesOf, type Settings } from './settings'

export const costWith = (settings: Settings, usage: Usage): Cost =>
  costOf(usage, (model) => pricesOf(settings, model))

export const forecastCost = (settings: Settings, demand: Usage, spent: Usage): CostForecast => ({
  ...costWith(settings, demand),
  spent: costWith(settings, spent),
  cap: settings.cap,
  currency: currencyOf(settings),
})

/** What a sweep has spent on models, against its cap. */
export class Spending {
  private readonly underWay = new Set<Promise<unknown>>()
  private readonly cap: Cap

  /** `cap` overrides the settings' own. */
  constructor(
    private readonly settings: Settings,
    cap: Cap | undefined,
    private readonly spent: Usage,
  ) {
    this.cap = Object.fromEntries(CAP_UNITS.map((unit) => [unit, cap?.[unit] ?? settings.cap[unit]]))
  }

  meter(model: string, request: ChatRequest): Meter {
    return async (call) => {
      const { cap, spent, underWay } = this
      // A call under way holds its place, and gives it back if it fails at no cost.
      while (underWay.size > 0 && spent.calls + underWay.size >= (cap.calls ?? Infinity))
        await Promise.race(underWay)
      this.check(model)
      const made = call().then(
        (completion) => {
          addUsage(spent, model, tokensOf(request, completion))
          return completion
        },
        (error: unknown) => {
          if (error instanceof Wasted) addUsage(spent, model, tokensOf(request, error.completion))
          throw error
        },
      )
      const settled: Promise<unknown> = Promise.allSettled([made]).then(() => underWay.delete(settled))
      underWay.add(settled)
      return made
    }
  }

  private check(model: string): void {
    const { cap, settings } = this
    if (cap.money !== undefined && !pricesOf(settings, model)) {
      throw new Halt(
        `The cap is in money, and the model ${quote(model)} has no prices. Enter them in the settings (0 for a free model), or remove that cap.`,
      )
    }
    const cost = costWith(settings, this.spent)
    for (const unit of CAP_UNITS) {
      if ((cost[unit] ?? 0) < (cap[unit] ?? Infinity)) continue
      const reached = formatInUnit(unit, cap[unit]!, currencyOf(settings))
      throw new Halt(`The cap of ${reached} is reached. Raise it in the settings, or with --max-${unit}.`)
    }
  }

  async settled(): Promise<void> {
    await Promise.all(this.underWay)
  }
}
