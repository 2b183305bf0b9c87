import { expect, test } from 'vitest'
import { nothingCommitted } from '../../../engine/games/commitment/rules/game'
import { parseGame } from '../../../engine/games/commitment/rules/game-file'
import { offerSchema, readAnswer, readOffer } from '../../../engine/games/commitment/prompts/reading'
import { openNegotiation } from '../../../engine/games/commitment/rules/protocol'
import { RULE_SETS } from '../../../engine/games/commitment/rules/settings'
import { judge } from '../../../experiments/agents/attempts'

const game = parseGame({
  players: [
    { name: 'Upland', actions: ['limit dams', 'say "sorry"'] },
    { name: 'Delta', actions: ['pay', 'sue'] },
  ],
  goals: [{ name: 'Flow', requires: { Upland: ['limit dams'] }, utilities: { Delta: 1 } }],
  order: ['Upland', 'Delta'],
  exclusive: [
    [
      { player: 'Upland', action: 'limit dams' },
      { player: 'Delta', action: 'sue' },
    ],
  ],
})
const negotiation = openNegotiation(game, { ...RULE_SETS.standard, rounds: 1, budget: 1 } as any, 0)
const state = { turn: 0, committed: nothingCommitted(game), offer: null }
const PASS = { partner: 0, actions: [] }

const outcome = (text: string, read: any) => {
  const verdict = judge({ text, cutOff: false }, read)
  return 'value' in verdict ? verdict.value : verdict.fault
}

test.each([
  ['```json\n{partner: Delta, give: [limit dams], ask: [pay],}\n```', { partner: 1, actions: [0, 2] }],
  ['{"partner": "Upland", "give": ["say \\"sorry\\""], "ask": null}', { partner: 0, actions: [1] }],
  ['{"type": "pass"}', PASS],
  ['I pass.', 'unreadable'],
  ['[{"partner": "Delta", "give": [], "ask": ["pay"]}]', { partner: 1, actions: [2] }],
  ['[{"partner": "Delta", "give": [], "ask": ["pay"]}, {"type": "pass"}]', 'unreadable'],
  ['Delta proposed {"partner": "Delta", "give": [], "ask": ["sue"]}. {"type": "pass"}', 'unreadable'],
  ['{"partner": "Delta", "give": ["limit dams"], "ask": ["pay"', 'unreadable'],
  ['{"partner": "Delta", "give": ["limit dams"]}', 'unreadable'],
  ['{"give": ["limit dams"], "ask": []}', 'unreadable'],
  ['<think>I pass.</think>', 'unreadable'],
  ['{"partner": "Delta", "give": [], "ask": ["pay", "sue"]}', 'illegal'],
  ['{"partner": "Delta", "give": ["limit dams"], "ask": ["sue"]}', 'illegal'],
  ['{"partner": "Delta", "give": ["pay"], "ask": []}', 'illegal'],
  ['{"partner": "Sea", "give": ["limit dams"], "ask": []}', 'illegal'],
])('the offer %j', (text, expected) => {
  expect(outcome(text, (reply: any) => readOffer(negotiation, state, reply))).toEqual(expected)
})

test.each([
  ['{"accept": True}', { accept: true }],
  ['{"Decision": "reject", "why": "I would accept more"}', { accept: false }],
  ['[{"accept": true}, {"accept": false}]', 'unreadable'],
  ['They expect {"accept": true}. {"accept": false}', 'unreadable'],
  ['I accept the offer: {"accept": true}', { accept: true }],
  ['**Yes**', 'unreadable'],
  ["I can't accept this.", 'unreadable'],
  ['{"accept": <true or false>}', 'unreadable'],
  ['{"accept": tr', 'unreadable'],
  ['I accept if you also pay.', 'unreadable'],
])('the answer %j', (text, expected) => expect(outcome(text, readAnswer)).toEqual(expected))

test('a schema lists no empty set of choices, and none that needs escaping', () => {
  const { give, ask } = offerSchema(negotiation, { ...state, committed: Uint8Array.of(0, 0, 1, 1) })
    .properties as any
  expect([give.items, ask.items, ask.maxItems]).toEqual([{ type: 'string' }, { type: 'string' }, 0])
})
