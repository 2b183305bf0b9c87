// How far the planner's estimates are from the time that work takes here. engine/games/commitment/solvers/cost.ts is fitted to this.
import { playBatch } from '../../experiments/run/batch'
import { planSweep } from '../../experiments/spec/plan'
import { parseSpec } from '../../experiments/spec/spec'
import type { Measure } from './measure'

const PAYOFFS = ['balanced', 'negative', 'positive']
const SECONDS_EACH = 1

/** By name: the generator's parameters, and the rest of the spec. */
const SWEEPS: Record<string, [object, object?]> = {
  '3 × 2 actions': [{ players: 3, actions: 2, goals: 5 }],
  '10 × 1 actions': [{ actions: 1 }],
  '10 × 5 actions': [{}],
  '10 × 5 actions, published rules': [{}, { rules: 'published' }],
  '10 × 5 actions, greedy': [{}, { agents: { use: 'lower', partner: 'greedy' } }],
  '10 × 5 actions, 2,000 simulations': [{}, { agents: { use: 'myopic', simulations: 2000 } }],
  '20 × 5 actions, 60,000 simulations': [{ players: 20 }, { agents: { use: 'lower', simulations: 60_000 } }],
  '10 × 5 actions, 100 rounds': [{}, { rounds: 100 }],
  '5 × 20 actions, 100 goals, budget 3': [{ players: 5, actions: 20, goals: 100 }, { budget: 3 }],
  '40 × 10 actions, 200 goals': [{ players: 40, actions: 10, goals: 200 }],
  '14 × 1 actions, solved': [{ players: 14, actions: 1 }],
  '4 × 4 actions, solved': [{ players: 4, actions: 4, goals: 30 }],
  '9 × 2 actions, 30 goals, solved': [{ players: 9, actions: 2, goals: 30 }, { exact: true }],
  '18 × 1 actions, 40 goals, solved': [{ players: 18, actions: 1, goals: 40 }, { exact: true }],
  '3 × 6 actions, 40 goals, solved': [{ players: 3, actions: 6, goals: 40 }, { exact: true }],
}

async function estimateOverMeasured(generate: object, rest: object = {}): Promise<number> {
  const plans = PAYOFFS.map((payoffs) =>
    planSweep('bench', parseSpec({ games: { generate: { ...generate, payoffs } }, ...rest }), {
      folder: '.',
    }),
  )
  const playFor = async (seconds: number) => {
    const start = performance.now()
    let estimate = 0
    for (let seed = 0; performance.now() - start < 1000 * seconds; seed++) {
      for (const { cells, seconds } of plans) {
        const games = [{ seed, episodes: cells.map((_, setup) => ({ setup, repeat: 0 })) }]
        await playBatch({ source: cells[0].source, setups: cells.map(({ setup }) => setup), games })
        estimate += seconds
      }
    }
    return (1000 * estimate) / (performance.now() - start)
  }
  await playFor(SECONDS_EACH / 2)
  return playFor(SECONDS_EACH)
}

export default async (): Promise<Measure[]> => {
  const measures: Measure[] = []
  // Discarded: the engine is still being compiled.
  await estimateOverMeasured({})
  for (const [name, sweep] of Object.entries(SWEEPS)) {
    measures.push({
      work: `estimated ÷ measured time: ${name}`,
      value: await estimateOverMeasured(...sweep),
      unit: '×',
    })
  }
  return measures
}
