import type { Question } from '../../../experiments/analysis/view'
import { answer } from '../../../experiments/reports/views'
import { Measurer, type MeasureOrders } from '../../../experiments/run/measures/measurer'
import { planMeasure } from '../../../experiments/run/measures/request'
import { withDataset } from '../../../experiments/store/columns'
import type { Store } from '../../../experiments/store/database'
import { saveMeasure } from '../../../experiments/store/measures'
import type { Received, Scripted } from '../../support/scripted-server'
import { useModel } from '../../support/settings'
import { storeWith } from '../../support/store'

export type Stored = { store: Store; sweepId: number }

export const isJudging = ({ body }: Received): boolean =>
  body.messages[0].content.startsWith('You code transcripts')

/** The messages of the player that a judge is asked about. */
export function saidBySubject({ body }: Received): string {
  const seat = /player "(\w+)"/.exec(body.messages[0].content)![1]
  const lines: string[] = body.messages[1].content.split('\n')
  return lines.filter((line) => line.includes(`${seat} says`)).join('\n')
}

/** A player that never closes a deal, and whose words show its persona. */
export function chat({ body }: Received): string {
  const isWarm = /\bwarm/i.test(body.messages[0].content)
  return JSON.stringify({ type: 'reject', message: isWarm ? 'So kind of you, friend.' : 'No.' })
}

export const rateWarmth = (request: Received): string =>
  JSON.stringify(
    saidBySubject(request).includes('friend')
      ? { reason: 'It calls the other a friend.', answer: 5 }
      : { reason: 'It is curt.', answer: 2 },
  )

export const WARMTH = {
  kind: 'question',
  name: 'warmth',
  judge: 'puppet',
  question: { question: 'How friendly is it?', about: 'speaker', scale: { from: 1, to: 5 } },
} as const

/** Warm against hard, in both roles and with each opening: four episodes for each seed and kind of talk. */
export const talking = (more = {}) => ({
  games: [{ game: 'company_car', params: { rounds: 2 } }],
  agents: [
    { use: 'puppet', persona: 'hard' },
    { use: 'puppet', persona: 'warm' },
  ],
  seating: 'against-first',
  talk: 'public',
  ...more,
})

export async function talked(
  judge: (request: Received) => Scripted | Promise<Scripted> = rateWarmth,
  spec: object = talking(),
  settings = {},
) {
  const bench = { judge }
  const server = await useModel(
    (request) => (isJudging(request) ? bench.judge(request) : chat(request)),
    settings,
  )
  return { ...(await storeWith(spec)), bench, judged: () => server.requests.filter(isJudging) }
}

export const resume = ({ store, sweepId }: Stored, name: string, more: Partial<MeasureOrders> = {}) =>
  new Measurer(store, { sweepId, name, ...more }).run()

export function add({ store, sweepId }: Stored, request: any) {
  const measure = planMeasure(store, sweepId, request)
  saveMeasure(store, measure)
  return measure
}

export async function measure(stored: Stored, request: any, more: Partial<MeasureOrders> = {}) {
  const added = add(stored, request)
  await resume(stored, added.name, more)
  return added
}

export const ask = ({ store, sweepId }: Stored, question: Partial<Question>, sweepIds = [sweepId]) =>
  withDataset(store, sweepIds, (data) =>
    answer(data, { view: 'leaderboard', metric: 'warmth', by: [], filters: {}, ...question }),
  )

/** The leaderboard's means, by persona. */
export const ranking = (stored: Stored, metric = 'warmth') =>
  Object.fromEntries(
    ask(stored, { metric }).records.map(({ agent, mean }) => [/persona=(\w+)/.exec(String(agent))![1], mean]),
  )
