import { tokensOf, type Demand } from '../../engine/core/models'
import { plural } from '../../engine/input/words'
import type { ChatRequest } from './chat'
import type { Meter } from './connection'
import { Halt } from './faults'
import type { Cap } from './settings'

/** What a sweep has spent on models, against its cap. */
export class Spending {
  private readonly underWay = new Set<Promise<unknown>>()

  constructor(
    private readonly cap: Cap,
    private readonly spent: Demand,
  ) {}

  meter(request: ChatRequest): Meter {
    return async (call) => {
      const { cap, spent, underWay } = this
      // A call under way holds its place, and gives it back if it fails.
      while (underWay.size > 0 && spent.calls + underWay.size >= (cap.calls ?? Infinity))
        await Promise.race(underWay)
      for (const unit of ['calls', 'tokens'] as const) {
        if (spent[unit] < (cap[unit] ?? Infinity)) continue
        throw new Halt(
          `The cap of ${plural(cap[unit]!, unit.slice(0, -1))} is reached. Raise it in the settings, or with --max-${unit}.`,
        )
      }
      const made = call().then((completion) => {
        spent.calls++
        spent.tokens += tokensOf(request, completion)
        return completion
      })
      const settled: Promise<unknown> = Promise.allSettled([made]).then(() => underWay.delete(settled))
      underWay.add(settled)
      return made
    }
  }

  async settled(): Promise<void> {
    await Promise.all(this.underWay)
  }
}
