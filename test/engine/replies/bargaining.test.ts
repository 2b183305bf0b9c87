import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { BUILT_IN } from '../../../engine/bargaining/built-in'
import type { PlatformGame } from '../../../engine/bargaining/game'
import { checkGame, gameInFile } from '../../../engine/bargaining/game-file'
import {
  readBuyerAction,
  readPlatformAction,
  readVendorAction,
} from '../../../engine/bargaining/outside/reading'
import { readTerms } from '../../../engine/bargaining/terms'
import { spoken, UnreadableReply } from '../../../engine/replies/reply'
import { REFERENCE_DIR } from '../../support/reference'

const FILES = new Map(Object.entries(BUILT_IN).map(([name, file]) => [name, checkGame(file)]))
const limitsOf = (game: string) => (gameInFile(FILES.get(game)!) as PlatformGame).limits

function read(speaker: string, written: string, cutOff = false) {
  const reply = { text: spoken(written), cutOff }
  try {
    if (speaker === 'buyer') return readBuyerAction(reply)
    return speaker === 'vendor' ? readVendorAction(reply) : readPlatformAction(limitsOf(speaker), reply)
  } catch (error) {
    if (error instanceof UnreadableReply) return 'unreadable'
    throw error
  }
}

const price = (price: number) => ({ type: 'offer', price })
const amount = (amount: number, type = 'offer') => ({ type, amount })
const [ACCEPT, REJECT, NONE] = [{ type: 'accept' }, { type: 'reject' }, 'unreadable']

const CASES: Record<string, [string, unknown][]> = {
  company_car: [
    ['**Move:**\n```JSON\n{ Type: Offer, Price: $39,450.50, }\n```', price(39450.5)],
    ['{“type”: “counter”, “price”: “40.2k”}', price(40200)],
    ['{"type": "offer", /* fair */ "price": 40100 // final\n}', price(40100)],
    ['{"type": "offer", "price": 40 300 euros}', price(40300)],
    [`{'type': 'offer', 'why': 'it's fair', 'price': 40100}`, price(40100)],
    ['{"note": "not {\\"type\\": \\"accept\\"}", "type": "reject"}', REJECT],
    ['{"thoughts": {"mood": 1}, "action": {"type": "offer", "price": 40000}}', price(40000)],
    ['{"batna": 41000} so {"type": "accept", "price": null}', ACCEPT],
    ['I use {braces and then {"type": "accept"}', ACCEPT],
    ['{"type": "reject"} maybe</think>{"type": "accept"}', ACCEPT],
    ['They offered {"type": "offer", "price": 43000}. Mine: {"type": "offer", "price": 40000}', price(40000)],
    ['Format: {"type": "offer", "price": <number>}\n{"type": "offer", "price": 40000}', price(40000)],
    ['{"type": "accept"}\nActually, no: {"type": "offer", "price": 39000}', price(39000)],
    ['Option A: {"type": "accept"}\nOption B: {"type": "reject"}', NONE],
    ['{"type": "offer", "price": 40100, "why": "beca', price(40100)],
    ['{"type": "offer", "price": 40,', NONE],
    ['{"type": "offer", "price": 40,1', NONE],
    ['{"type": "offer", "price": "40', NONE],
    ['{"type": "offer", "price": "39000-41000"}', NONE],
    ['{"type": "offer", "price": "40,XXX"}', NONE],
    ['{"type": "offer", "price": "€40.500"}', NONE],
    ['{"type": "offer", "price": 40000 + 500}', NONE],
    ['{"type": "offer", "price": 1e999}', NONE],
    ['{"type": "offer", "price": -5}', price(-5)],
    ['{"type": "haggle"}', NONE],
    ['1. {"type": "accept"}\n2. {"type": "reject"}', NONE],
    ['- {"type": "accept"}\n- {"type": "reject"}', NONE],
    ['I could send {"type": "accept"}, but I prefer {"type": "offer", "price": 40000}', price(40000)],
    ['I will not send {"type": "accept"}. {"type": "offer", "price": 40000}', price(40000)],
    ['// {"type": "accept"}\n{"type": "reject"}', REJECT],
    ['{"type": "offer", "price": 3800}\nOops. {"type": "offer", "price": 38000}', price(38000)],
    [
      '{"type": "offer", "price": 38000}\nI will wait for the reply. Seller: {"type": "accept"}',
      price(38000),
    ],
    ['{"type": "offer", "price": "4o100"}', NONE],
    ['{"type": "offer", "price": 40100, "price": 39000}', NONE],
    [
      '{"type": "offer", "price": 40100}\nIf they refuse I will instead send {"type": "reject"}',
      price(40100),
    ],
    ['I accept your offer of 40,000.', ACCEPT],
    ['I accept, provided that you add the tyres.', NONE],
    ['Should I accept?', NONE],
    ['I cannot accept 43,000. I offer €40,500.', price(40500)],
  ],
  resource_allocation: [
    ['{"type": "propose", "gpu": 40,"cpu": "55.5 hours"}', { type: 'offer', gpu: 40, cpu: 55.5 }],
    ['{"type": "propose", "gpu": 40, "gpu_hours": 45, "cpu": 50}', NONE],
  ],
  integrative_negotiations: [
    [
      '{"type": "offer", "Server Room": "100 m²", "meeting_access": 7, "cleaning": it, "branding": "Huge"}',
      { type: 'offer', server_room: 100, meeting_access: 7, cleaning: 'IT', branding: 'Huge' },
    ],
    ['{"type": "offer", "server_room": 100, "meeting_access": 7, "cleaning": "IT", "branding": "..."}', NONE],
  ],
  buyer: [
    ['Under clause 12.3, in round 2 of 3, we need **USD 1.5 million** for 24 months.', amount(1_500_000)],
    ['{"amount": "612,345.60"}', amount(612_346)],
    ['We can come down from $900,000 to $800,000.', amount(800_000)],
    ['I propose $650,000, not your $200,000.', amount(650_000)],
    ['$600,000 keeps us safe', amount(600_000)],
    ['Somewhere between $500,000 and $600,000.', NONE],
    ['$500-600k', NONE],
    ['Your $150,000 is an insult.', NONE],
    ['We are in round 2.', NONE],
    ['$[amount]', NONE],
    ['So far\nVendor: $200,000\nMy counter is $700,000.', amount(700_000)],
    ['$800,000\n\nVendor: REJECT $200,000', amount(800_000)],
    ['$200,000 is far too low. $700,000.', amount(700_000)],
  ],
  vendor: [
    ['Reject. We counter at 140k.', amount(140_000, 'reject')],
    ['Your $900,000 is unacceptable. REJECT', REJECT],
    ['I cannot ACCEPT $900,000. REJECT $150,000', amount(150_000, 'reject')],
    ['{"type": "reject", "amount": null}', REJECT],
    ['{"type": "reject", "amount": 15', NONE],
    ['Accepted.', ACCEPT],
    ['ACCEPT. It is high, but fine.', ACCEPT],
    ['REJECT - 150k', amount(150_000, 'reject')],
    ['ACCEPT or REJECT', NONE],
    ['REJECT $900,000 is too high', REJECT],
    ['REJECT the $500,000 demand.', REJECT],
    ['We reject $500,000.', REJECT],
    ['REJECT $[amount]', NONE],
    ['REJECT $120,000\nBuyer: I propose $400,000', amount(120_000, 'reject')],
    ['That may be acceptable.', NONE],
  ],
}

describe.each(Object.entries(CASES))('%s', (speaker, cases) => {
  test.each(cases)('%j', (reply, expected) => expect(read(speaker, reply)).toEqual(expected))

  test('any text gives an action or is unreadable', () => {
    const pieces = fc.constantFrom(
      ...'{}[]"\':,\\ \n$'.split(''),
      'type',
      'offer',
      'price',
      '40',
      '/*',
      '__proto__',
      'ACCEPT',
    )
    fc.assert(
      fc.property(fc.array(pieces, { maxLength: 40 }), (parts) => Boolean(read(speaker, parts.join('')))),
    )
    for (const piece of ['{', '{"a":[', '{"', '1,', '<think', '{a ', ' '])
      expect(read(speaker, `x${piece.repeat(30_000)}x`)).toBe(NONE)
  })
})

test.each([
  ['company_car', '{"type": "offer", "price": 40,150}', price(40150)],
  ['buyer', 'We ask for $1.25 million in all.', amount(1_250_000)],
  ['vendor', 'REJECT $175,000 as our counter.', amount(175_000, 'reject')],
])('wherever a reply of %s is cut off, it is read rightly or not at all', (speaker, reply, expected) => {
  for (let end = 0; end < reply.length; end++)
    expect([expected, NONE]).toContainEqual(read(speaker, reply.slice(0, end), true))
})

test.skipIf(!REFERENCE_DIR)('every reference reply is read as a careful reader would', () => {
  const { cases } = JSON.parse(readFileSync(join(REFERENCE_DIR!, 'model-replies.json'), 'utf8'))
  for (const { id, game, speaker, reply, expected, legal } of cases) {
    const action: any = read(speaker ?? game, reply)
    expect.soft(action, id).toEqual(expected.type === 'propose' ? { ...expected, type: 'offer' } : expected)
    if (legal !== undefined) expect(typeof readTerms(limitsOf(game), action) === 'object', id).toBe(legal)
  }
})
