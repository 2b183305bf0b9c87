import { writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import type { Store } from '../../../experiments/store/database'
import { episodeRows } from '../../../experiments/store/episode-rows'
import { getSweep } from '../../../experiments/store/sweeps'
import { scratchFolder } from '../../support/folder'
import type { Received } from '../../support/scripted-server'

export const RIVER = {
  name: 'River',
  players: [
    { name: 'Upland', actions: ['limit dams', 'share data'], briefing: 'Upland fears floods.' },
    { name: 'Delta', actions: ['pay'], briefing: 'Delta is thirsty.' },
  ],
  goals: [
    {
      name: 'Flow',
      requires: { Upland: ['limit dams'], Delta: ['pay'] },
      utilities: { Upland: 4, Delta: 10 },
    },
  ],
  order: ['Upland', 'Delta'],
}

export const PYTHON = process.platform === 'win32' ? 'python' : 'python3'
export const EXAMPLE = { command: [PYTHON, resolve('examples/agent.py')], folder: '.' }

export function fileWith(name: string, text: string) {
  const path = join(scratchFolder(), name)
  writeFileSync(path, text)
  return path
}

export const rowsOf = ({ store, sweepId }: { store: Store; sweepId: number }): any[] =>
  [...episodeRows(store, getSweep(store, sweepId)).pages].flat()

/** A legal reply to anything, that never closes a deal. */
export function stall({ body }: Received) {
  const { properties } = body.response_format.json_schema.schema
  if (properties.accept) return '{"accept": false}'
  if (properties.partner) return '{"partner": "nobody", "give": [], "ask": []}'
  return properties.type.enum.includes('reject')
    ? '{"type": "reject"}'
    : '{"type": "offer", "amount": 500000}'
}
