// A new family gets the whole workbench from its one registration.
import { countBy } from 'es-toolkit'
import { afterAll, describe, expect, test } from 'vitest'
import type { Family } from '../../engine/core/family'
import { forkAt, PERSON, withDefaults } from '../../engine/core/lineup'
import { FAMILIES } from '../../engine/games'
import { ownKind } from '../../experiments/agents/roster'
import { readSettings } from '../../experiments/agents/settings'
import { parseEpisodeText } from '../../experiments/formats/episode'
import { REPORT_FORMATS, REPORT_WRITERS } from '../../experiments/reports/report'
import { answer } from '../../experiments/reports/views'
import { LinePlayer } from '../../experiments/run/line-player'
import { importSet } from '../../experiments/run/sets'
import { verifySweep } from '../../experiments/run/verify'
import { lineOf, loadTrunk } from '../../experiments/store/branches'
import { withDataset } from '../../experiments/store/columns'
import { loadEpisode } from '../../experiments/store/episodes'
import { getSweep } from '../../experiments/store/sweeps'
import { episodes } from '../../main/api/episodes'
import { rowsOf } from '../experiments/agents/helpers'
import { plan } from '../experiments/run/helpers'
import { makeEpisodeFile, playOn, transcribe } from '../support/play'
import { inTurn } from '../support/scripted-server'
import { useModel } from '../support/settings'
import { callsOf, storeWith } from '../support/store'
import { conform } from './conformance'
import { auction } from './toy-family'

;(FAMILIES as Family[]).push(auction)
afterAll(() => void (FAMILIES as Family[]).pop())

const LOT = { name: 'lots', games: [{ game: 'lot' }] }

describe('conformance', () =>
  conform(auction, {
    changeSecrets: (game, seat) => ({
      values: game.values.map((value: number, other: number) => value + +(other !== seat)),
    }),
    playthroughs: 'playthroughs',
  }))

test('a spec that names it sweeps its generator, and its record of that spec plans the same cells', async () => {
  const spec = { family: 'auction', games: [{ generate: { top: [10, 1000] } }], seeds: 5 }
  const played = await storeWith(spec)
  expect(countBy(rowsOf(played), ({ top, agent, status }) => `${top} ${agent} ${status}`)).toEqual({
    '10 truthful done': 5,
    '10 shading done': 5,
    '1000 truthful done': 5,
    '1000 shading done': 5,
  })
  const keysOf = (data: object) => plan(data).cells.map(({ key }) => key)
  expect(keysOf(plan(spec).spec)).toEqual(keysOf(spec))
  for await (const verdict of verifySweep(played.store, played.sweepId, 20))
    expect(verdict).toMatchObject({ played: true, differences: [] })
})

test('its leaderboard credits each agent with all three seats, in every format of report', async () => {
  const both = ['truthful', 'shading']
  const { store, sweepId } = await storeWith({ ...LOT, agents: 'truthful', seating: { Ann: both, Bo: both } })
  const result = withDataset(store, [sweepId], (data) =>
    answer(data, { view: 'leaderboard', metric: 'payoff', by: [], filters: {} }),
  )
  const report = { store, sweeps: [getSweep(store, sweepId)], results: [result] }
  // Truthful: Ann wins 30 and 60, and Bo wins 15 against a shading Ann, in 8 seats. Shading: Ann wins 60, in 4.
  expect(JSON.parse(await REPORT_WRITERS.json(report)).rows).toMatchObject([
    { agent: 'shading', mean: 15, n: 4 },
    { agent: 'truthful', mean: 13.125, n: 8 },
  ])
  for (const format of REPORT_FORMATS) expect(await REPORT_WRITERS[format](report)).toContain('shading')
})

test('its episode files open, and are imported as a set', async () => {
  const played = await storeWith({ ...LOT, agents: 'truthful' })
  const text = JSON.stringify(makeEpisodeFile(loadEpisode(played.store, rowsOf(played)[0].episode)))
  const episode = await parseEpisodeText(text, 'lot.json')
  expect(transcribe(episode)).toContain('Ann bids 90.\nBo bids 60.\nCy bids 20.')
  const { sweep } = await importSet(played.store, 'set', [{ fileName: 'lot.json', episode }])
  expect(rowsOf({ ...played, sweepId: sweep })).toMatchObject([
    { agent: 'truthful (imported)', payoff_a: 30 },
  ])
})

test('a model takes a seat in a sweep, is asked again after an illegal bid, and sees only its own value', async () => {
  const server = await useModel(inTurn('{"bid": 5000}', '{"bid": 95}'))
  const played = await storeWith({ ...LOT, agents: 'truthful', seating: { Cy: 'puppet' } })
  const [row] = rowsOf(played)
  expect(row).toMatchObject({ payoffs: [0, 0, -70], model_calls: 2, illegal_replies: 1 })
  expect(callsOf(played.store, row.episode).map(({ turn, seat, reason }) => [turn, seat, reason])).toEqual([
    [2, 'Cy', 'Bid from 0 to 1000.'],
    [2, 'Cy', null],
  ])
  expect(JSON.stringify(server.requests[0].body.messages).match(/\d+/g)).toEqual(['20'])
})

test('in a branch, a person bids otherwise and a model plays on', async () => {
  await useModel(inTurn('{"bid": 7}'))
  const played = await storeWith({ ...LOT, agents: 'truthful' })
  const { store } = played
  const trunk = loadTrunk(store, rowsOf(played)[0].episode)
  const puppet = withDefaults(ownKind(auction, readSettings(), 'puppet'))
  const fork = forkAt(trunk, 1, { agent: puppet }, { Bo: PERSON })
  const line = { ...(await playOn(fork, { bid: 3 })), handovers: fork.handovers }
  const branch = episodes.addBranch.handle({ key: trunk.key, name: 'low', fork: 1, line }, { store })
  const player = new LinePlayer(store, { key: trunk.key, branch })
  await player.playOn().finally(() => player.close())
  expect(makeEpisodeFile(lineOf(store, trunk, branch))).toMatchObject({
    turns: [{ bid: 90 }, { bid: 3 }, { bid: 7 }],
    payoffs: [83, 0, 0],
  })
})
