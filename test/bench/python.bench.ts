// The environments, from Python. PARLEY_PYTHON names one that has Gymnasium.
import { execFileSync } from 'node:child_process'
import { resolve } from 'node:path'
import { CLI } from '../support/processes'
import type { Measure } from './measure'

const TARGETS = { vector: 50_000, single: 5000 }

export default async (): Promise<Measure[]> => {
  const printed = execFileSync(process.env.PARLEY_PYTHON ?? 'python3', ['python/benchmarks/steps.py'], {
    env: { ...process.env, PARLEY_BIN: CLI, PYTHONPATH: resolve('python/src') },
    encoding: 'utf8',
  })
  return (JSON.parse(printed) as [keyof typeof TARGETS, string, number][]).map(([form, games, value]) => ({
    work: `the ${form} form, on ${games}`,
    value,
    unit: 'steps/s',
    target: TARGETS[form],
  }))
}
