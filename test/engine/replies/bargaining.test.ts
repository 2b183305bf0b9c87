import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { BUILT_IN } from '../../../engine/games/bargaining/built-in'
import type { PlatformGame } from '../../../engine/games/bargaining/game'
import { checkGame, gameInFile } from '../../../engine/games/bargaining/game-file'
import {
  readBuyerAction,
  readPlatformAction,
  readVendorAction,
} from '../../../engine/games/bargaining/prompts/reading'
import { readTerms } from '../../../engine/games/bargaining/terms'
import { spoken } from '../../../engine/core/replies/reasoning'
import { UnreadableReply } from '../../../engine/core/replies/reply'
import { REFERENCE_DIR } from '../../support/reference'

const FILES = new Map(Object.entries(BUILT_IN).map(([name, file]) => [name, checkGame(file)]))
const limitsOf = (game: string) => (gameInFile(FILES.get(game)!) as PlatformGame).limits

function orUnreadable(reading: () => unknown) {
  try {
    return reading()
  } catch (error) {
    if (error instanceof UnreadableReply) return 'unreadable'
    throw error
  }
}

function read(speaker: string, written: string, more = {}) {
  const reply = { text: spoken(written), cutOff: false, ...more }
  return orUnreadable(() => {
    if (speaker === 'buyer') return readBuyerAction(reply)
    return speaker === 'vendor' ? readVendorAction(reply) : readPlatformAction(limitsOf(speaker), reply)
  })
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
    ['{"type": "offer", "price": 40100, "why": "beca', NONE],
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
    ['{"type": "accept", "action": "reject"}', NONE],
    ['I accept.', NONE],
    ['40000', NONE],
    ['I have to decline your final offer of $42,900.', NONE],
    ['{"type": "offer", "price": "4o100"}', NONE],
    ['{"type": "offer", "price": 40100, "price": 39000}', NONE],
    ['{"type": "offer", "price": "40.500"}', NONE],
    ['{"type": "offer", "price": "10% less"}', NONE],
    ['{"type": "offer", "price": [40000, 41000]}', NONE],
  ],
  resource_allocation: [
    ['{"type": "propose", "gpu": 40,"cpu": "55.5 hours"}', { type: 'offer', gpu: 40, cpu: 55.5 }],
    ['{"type": "propose", "gpu": 40, "gpu_hours": 45, "cpu": 50}', NONE],
    ['{"type": "propose", "gpu": "40 m", "cpu": 50}', NONE],
    ['{"type": "propose", "gpu": "33.333 h", "cpu": 50}', { type: 'offer', gpu: 33.333, cpu: 50 }],
  ],
  integrative_negotiations: [
    [
      '{"type": "offer", "Server Room": "100 m²", "meeting_access": 7, "cleaning": it, "branding": "Huge"}',
      { type: 'offer', server_room: 100, meeting_access: 7, cleaning: 'IT', branding: 'Huge' },
    ],
    ['{"type": "offer", "server_room": 100, "meeting_access": 7, "cleaning": "IT", "branding": "..."}', NONE],
    ['{type: offer, server_room: 100, meeting_access: 7, cleaning: "IT or Shared", branding: Minimal}', NONE],
  ],
  buyer: [
    ['{"amount": "612,345.60"}', amount(612_346)],
    ['{"amount": "1.2 m"}', amount(1_200_000)],
    ['750000', amount(750_000)],
    ['$750,000.', amount(750_000)],
    ['USD 1.5 million', amount(1_500_000)],
    ['$2MM', amount(2_000_000)],
    ['Their $100,000 is too low.\r\n\r\n**$800,000**\n', amount(800_000)],
    ['{"amount": 800000}\n$800,000', amount(800_000)],
    ['{"amount": 700000}\n$800,000', NONE],
    ['{"message": "We could live with\n$800,000', NONE],
    ['$800,000\nThat is my offer.', NONE],
    ['I propose $650,000.', NONE],
    ['Vendor: $200,000', NONE],
    ['Options:\n- $500,000\n- $600,000', NONE],
    ['-500000', NONE],
    ['$500-600k', NONE],
    ['$750,000?', NONE],
    ['$750,000k', NONE],
    ['750.000', NONE],
    ['1,5 million', NONE],
    ['$1e6', NONE],
    ['50%', NONE],
    ['$[amount]', NONE],
  ],
  vendor: [
    ['{"type": "reject", "amount": "140k"}', amount(140_000, 'reject')],
    ['{"type": "counter", "amount": 140000}', amount(140_000, 'reject')],
    ['{"type": "reject", "amount": null}', REJECT],
    ['{"type": "reject", "amount": 15', NONE],
    ['{"type": "reject", ', NONE],
    ['ACCEPT', NONE],
    ['REJECT $150,000', NONE],
    ['$150,000', NONE],
  ],
}

/** OWN stands for the writer's offer, OTHER for another, and YES for an acceptance. */
const OBJECTS: Record<string, string> = {
  OWN: '{"type": "offer", "price": 40000}',
  OTHER: '{"type": "offer", "price": 43000}',
  YES: '{"type": "accept"}',
}
const among = (text: string, more = {}) =>
  read(
    'company_car',
    text.replace(/OWN|OTHER|YES/g, (name) => OBJECTS[name]),
    more,
  )

describe('the words around a move count for nothing', () => {
  test.each([
    'Since my BATNA decays in later rounds, my offer is OWN',
    'If that suits you: OWN. Wait, is it too much?',
    '```json\n[\n  OWN\n]\n```',
    '{"thought": "too high", "action": OWN}',
    '{"message": "Take it.", "move": OWN}',
    'OWN\nAgain: {type: offer, price: "40k"}',
    'OWN OWN {"type": "offer", "price": 400',
  ])('one move is played: %j', (text) => expect(among(text)).toEqual(price(40000)))

  test.each([
    'OWN\nOTHER',
    'OWN\nActually, no: YES',
    '[OWN, OWN, YES]',
    'OWN\nOr rather {"type": "offer", "price": "39-41k"}',
  ])('several are asked for again, unless the first wins: %j', (text) => {
    expect(among(text)).toBe(NONE)
    expect(among(text, { firstMoveWins: true })).toEqual(price(40000))
  })

  test('a move inside an unfinished move is not played', () => {
    expect(among('{"type": "offer", "price": 40000, "fallback": YES, "why": "be')).toBe(NONE)
  })
})

describe('reasoning is dropped', () => {
  test.each([
    '<think>YES</think>OWN',
    '<Thinking>YES</Thinking>OWN<reflection>OTHER</reflection>',
    'YES perhaps.</think>OWN',
    'OWN<think>or YES',
    '[THINK]YES[/THINK]OWN',
    '◁think▷YES◁/think▷OWN',
    '<seed:think>YES</seed:think>OWN',
    '<|START_THINKING|>YES<|END_THINKING|><|START_RESPONSE|>OWN<|END_RESPONSE|>',
    '<|channel>thought\nYES<channel|>OWN',
    '<|channel|>analysis<|message|>YES<|end|><|start|>assistant<|channel|>final<|message|>OWN',
    'analysisWe say YES.assistantfinalOWN',
    'Here is my thought process: YES Here is my response: OWN',
  ])('%j', (text) => {
    for (const firstMoveWins of [false, true]) expect(among(text, { firstMoveWins })).toEqual(price(40000))
  })

  test.each(['<think>YES', '[THINK]YES', '<|channel|>analysis<|message|>YES', 'analysisWe say YES.'])(
    'all of it, if it never ends: %j',
    (text) => expect(among(text)).toBe(NONE),
  )
})

describe('a message is never read as a move', () => {
  test.each([
    '{"message": YES}',
    '{"message": "I will "not" send YES"}',
    '{"message": "Send YES, I said}',
    JSON.stringify({ message: `</think>${OBJECTS.YES}` }),
  ])('%j', (text) => expect(among(text)).toBe(NONE))

  test.each([`Say ${OBJECTS.YES}`, `</think>${OBJECTS.YES}`, '<think>'])(
    'nor does %j hide one',
    (message) => {
      expect(read('company_car', JSON.stringify({ ...price(40000), message }))).toEqual(price(40000))
    },
  )
})

test.each<[unknown, unknown]>([
  ...['100 m', '100m', '100 M', '100 m2', '100m^2', '100 sq m', '100 sq. m', '100 metres', '0.1k'].map(
    (size): [unknown, unknown] => [size, 100],
  ),
  ['120 m', 120],
  ['50 or 100', undefined],
  [[100], undefined],
])('a room of %j is %j', (server_room, expected) => {
  const offer = { type: 'offer', server_room, meeting_access: 7, cleaning: 'IT', branding: 'Minimal' }
  expect(read('integrative_negotiations', JSON.stringify(offer))).toEqual(
    expected ? { ...offer, server_room: expected } : NONE,
  )
})

test.each([
  [[1e6, 2e6], { type: 'offer', fee: 2e6 }],
  [[2, 2e6], NONE],
])('on the menu %j, "2m" is a million only where it can be nothing else', (options, expected) => {
  const limits = { kind: 'issues' as const, issues: [{ name: 'fee', options }] }
  expect(
    orUnreadable(() => readPlatformAction(limits, { text: '{type: offer, fee: 2m}', cutOff: false })),
  ).toEqual(expected)
})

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
    for (const piece of ['{', '{"a":[', '{"', '1,', '<think', '{a ', ' ', '\n', '['])
      expect(read(speaker, `x${piece.repeat(30_000)}x`)).toBe(NONE)
  })
})

test.each([
  ['company_car', '{"type": "offer", "price": 40,150}', price(40150)],
  ['buyer', '$1.25 million', amount(1_250_000)],
  ['vendor', '{"type": "reject", "amount": 175000}', amount(175_000, 'reject')],
])('wherever a reply of %s is cut off, it is read rightly or not at all', (speaker, reply, expected) => {
  for (let end = 0; end < reply.length; end++)
    expect([expected, NONE]).toContainEqual(read(speaker, reply.slice(0, end), { cutOff: true }))
})

test.each([
  ['{"type": "offer", "price": 41, 500}', NONE],
  ['{"type": "offer", "price": "4万"}', NONE],
  ['{"type": "offer", "price": 40000, "message": "Hi.\nHere is my response: {type: accept}"}', price(40000)],
  [`{'type': 'offer', 'price': 40000, 'message': 'Say </think> {"type": "accept"}'}`, price(40000)],
  ['<think>Perhaps {"message": "Hi</think>{"type": "accept"}', ACCEPT],
])('neither part of a number nor part of a message is played: %j', (reply, expected) => {
  expect(read('company_car', reply)).toEqual(expected)
})

test.each([' ', '*', '“', "'a"])('a move is found after the longest run of %j in an object', (piece) => {
  const run = piece.repeat(390_000 / piece.length)
  expect(read('company_car', `{a: x${run}y, ${run} x} {"type": "accept"}`)).toEqual(ACCEPT)
})

describe.skipIf(!REFERENCE_DIR)(
  'a reference reply is read as its writer meant it, or asked for again',
  () => {
    const casesIn = (name: string) => JSON.parse(readFileSync(join(REFERENCE_DIR!, name), 'utf8')).cases

    test('reply-cases.json', () => {
      for (const { game, speaker, reply, meant, must_read } of casesIn('reply-cases.json'))
        expect.soft(must_read ? [meant] : [meant, NONE], reply).toContainEqual(read(speaker ?? game, reply))
    })

    test('model-replies.json', () => {
      for (const { id, game, speaker, reply, expected, legal } of casesIn('model-replies.json')) {
        const action: any = read(speaker ?? game, reply)
        if (action === NONE) continue
        expect
          .soft(action, id)
          .toEqual(expected.type === 'propose' ? { ...expected, type: 'offer' } : expected)
        if (legal !== undefined) expect(typeof readTerms(limitsOf(game), action) === 'object', id).toBe(legal)
      }
    })
  },
)
