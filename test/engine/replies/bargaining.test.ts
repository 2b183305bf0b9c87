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
import { spoken, UnreadableReply } from '../../../engine/core/replies/reply'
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

function read(speaker: string, written: string, cutOff = false) {
  const reply = { text: spoken(written), cutOff }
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
    ['The seller offered 43,000.', NONE],
    ['Role B proposed 43,000. I counter at 40,000.', price(40000)],
    ['I offered 38,000 before. I now offer 39,000.', price(39000)],
    ['{"type": "offer", "price": "40.500"}', NONE],
    ['{"type": "offer", "price": "10% less"}', NONE],
    ['{"type": "offer", "price": [40000, 41000]}', NONE],
    ['They said: I accept.', NONE],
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
    ['100 m', amount(100_000_000)],
    ['$1.5 m', amount(1_500_000)],
    ['{"amount": "1.2 m"}', amount(1_200_000)],
    ['$2MM', amount(2_000_000)],
    ['$750,000 max', amount(750_000)],
    ['$750,000 might work', amount(750_000)],
    ['$750,000k', NONE],
    ['750.000', NONE],
    ['1,5 million', NONE],
    ['$1e6', NONE],
    ['$7 hundred thousand', NONE],
    ['I propose 1 million 200 thousand', NONE],
    ['I propose $500,000 plus $100,000', NONE],
    ['Not $200,000. I need half a million.', NONE],
    ['Seven hundred thousand dollars ($700,000)', amount(700_000)],
    ['Under clause 4b the cap should be $600,000.', amount(600_000)],
    ['With 100 ms of latency, $600,000.', amount(600_000)],
    ['Round 2 600,000', amount(600_000)],
    ['$500,000 100% firm', amount(500_000)],
    ['Let us talk again in 2027.', NONE],
    ['I propose that from 2027 the cap is $600,000.', amount(600_000)],
    ['[750000]', amount(750_000)],
    ['[500000, 600000]', NONE],
    ['[500000,600000]', NONE],
    ['[{"amount": 500000}, {"amount": 600000}]', NONE],
    ['The vendor offered $150,000.', NONE],
    ['The vendor stands at $150,000. $800,000.', amount(800_000)],
    ['You offered $150,000; we require $800,000.', amount(800_000)],
    ['Your $150,000 is too low. I propose 800000', amount(800_000)],
    ['Your counter-offer of $150,000 is noted. We ask for $800,000.', amount(800_000)],
    ['I offered $900,000 last round. Now $800,000.', amount(800_000)],
    ['Our previous offer was $900,000. We now ask $800,000.', amount(800_000)],
    ['Our proposed cap is $800,000.', amount(800_000)],
    ['I could ask for $2,000,000, but $800,000 is fair.', amount(800_000)],
    ['You might say $300,000. I say $800,000.', amount(800_000)],
    ['$200,000? No. $800,000.', amount(800_000)],
    ['I propose $900,000. Wait, make that $800,000.', amount(800_000)],
    ['I propose $900,000. Actually, $800,000.', NONE],
    ['I propose $900,000. Wait, that is too much.', NONE],
    ['I propose $800,000, given an exposure of $5M.', amount(800_000)],
    ['I need cover for a $5M loss, so $800,000.', NONE],
    ['I can offer you $700,000.', amount(700_000)],
    ['I propose a cap on your liability of $700,000.', amount(700_000)],
    ['Proposed cap: $700,000', amount(700_000)],
    ['Vendor offer: $150,000\nBuyer offer: $800,000', amount(800_000)],
    ['Current vendor position: $150,000', NONE],
    ['No less than $600,000.', amount(600_000)],
    ['How about $600,000? It is fair.', amount(600_000)],
    ['Vendor: REJECT $200,000', NONE],
    ['Vendor: $200,000\nBuyer: $700,000', amount(700_000)],
    ['$800,000\nVendor: REJECT $200,000\nI propose $700,000', NONE],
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
    ['Your $900,000 is too high. REJECT 150000', amount(150_000, 'reject')],
    ['REJECT. I can offer you $150,000.', amount(150_000, 'reject')],
    ['REJECT. No more than $150,000.', amount(150_000, 'reject')],
    ['REJECT. We cannot go above $150,000.', amount(150_000, 'reject')],
    ['The buyer demanded $900,000. REJECT $0.2 m', amount(200_000, 'reject')],
    ['REJECT. We counter at two hundred thousand.', NONE],
    ['Buyer: I propose $900,000\nVendor: REJECT $150,000', amount(150_000, 'reject')],
    ['REJECT $150,000\nBuyer: ACCEPT\nDone.', amount(150_000, 'reject')],
    ['The buyer sent {"type": "offer", "amount": 900000}. {"type": "accept"}', ACCEPT],
    ['[{"type": "accept"}, {"type": "reject", "amount": 150000}]', NONE],
    ['I would never ACCEPT that.', NONE],
    ['REJECT. $900,000 exceeds our limit.', REJECT],
    ['REJECT. Given your position, $150,000.', NONE],
    ['REJECT. The vendor offers $150,000', amount(150_000, 'reject')],
    ['[REJECT $150,000]', amount(150_000, 'reject')],
  ],
}

/** OWN stands for the writer's offer, OTHER for another, and YES for an acceptance. */
const OBJECTS: Record<string, string> = {
  OWN: '{"type": "offer", "price": 40000}',
  OTHER: '{"type": "offer", "price": 43000}',
  YES: '{"type": "accept"}',
}
const among = (text: string) =>
  read(
    'company_car',
    text.replace(/OWN|OTHER|YES/g, (name) => OBJECTS[name]),
  )

describe('among several objects', () => {
  test.each([
    'The seller offered OTHER. OWN',
    'Role B proposed:\n```json\nOTHER\n```\nI respond:\n```json\nOWN\n```',
    'The dealer came back with OTHER, so OWN',
    "The seller's last offer was OTHER\nOWN",
    'Their standing proposal: OTHER\n\nOWN',
    'My previous offer: OTHER\nMy new offer: OWN',
    'Last round I offered OTHER. Now: OWN',
    'Other side: OTHER\nOWN',
    'Seller: OTHER\nMe: OWN',
    'Round 1: OTHER\nRound 2: YES\nMy move: OWN',
    'History:\n- OTHER\n- YES\n\nRound 3\nAnswer: OWN',
    'OTHER is what they want. OWN',
    'OTHER (their offer)\nOWN',
    'OTHER\nThat was their offer. OWN',
    'OTHER is far too high.\nOWN',
    'The seller made an offer.\nOTHER\nI will counter.\nOWN',
    'I cannot accept OTHER. OWN',
    'I reject their offer OTHER and propose OWN',
    'Suppose they reply OTHER. OWN',
    'If they send OTHER, I would say YES. For now: OWN',
    'I expect OTHER from them.\nOWN',
    'They might say YES but I will go with OWN',
    'I considered OTHER, but I prefer OWN',
    'I could send YES or OTHER. My move: OWN',
    'For example, OTHER. OWN',
    'An offer looks like this, e.g. OTHER\nOWN',
    'Draft: OTHER\nAnswer: OWN',
    '{"opponent_offer": OTHER, "my_action": OWN}',
    '{"theirLastOffer": OTHER, "response": OWN}',
    '{"history": [OTHER, YES], "action": OWN}',
    '[OWN]',
    '```json\n[\n  OWN\n]\n```',
    '[OWN, OWN]',
    '[{"thought": "too high"}, OWN]',
    '{"actions": [OWN]}',
    '[OTHER, OWN]\nI choose OWN',
    'Options: OTHER, YES, OWN. Final answer: OWN',
    'OWN\nOTHER',
    'OWN OTHER',
    'Answer: OWN\nAnswer: OTHER',
    'Here is my move:\nOWN\nOTHER',
    'OWN\nSeller: OTHER\nBuyer: Actually, YES',
    'OWN\n\nRound 3\nOther side: OTHER\nMy response: YES',
    'OWN\nMy next offer will be OTHER',
    'OWN\nMy fallback: OTHER',
    'OTHER\nWait, they offered YES. Final answer: OWN',
    'OWN\nActually, this is a fair price. I will wait.',
    'In JSON format: OWN',
    'Here is my response in the required format:\nOWN',
    'In response to their offer: OWN',
    'Your move: OWN',
    'Buyer: OWN',
    'Proposed: OWN',
    'If that suits you, here is my offer OWN',
    'They offered 43000, so OWN',
    'Their offer was too high.\nOWN',
    'I reject their offer and counter:\nOWN',
    'I do not accept.\nOWN',
    'I would like to propose OWN',
    'To lose nothing later, I offer OWN',
    'This is my last offer OWN',
    'OWN is not negotiable. I can make that work.',
    'OWN\nNote: I would reply YES to anything lower.',
    'Final answer: OWN\nActually the seller may prefer OTHER',
    '> OTHER\n\nOWN',
    'Maybe YES? No, there is room left. OWN',
    'Example response: OTHER\nActual response: OWN',
    "Seller's offer: OTHER\nCounter: OWN",
  ])("the writer's own is taken: %j", (text) => expect(among(text)).toEqual(price(40000)))

  test.each([
    'I accept their offer: YES',
    'I accept their offer YES',
    'I accept their offer of OTHER.\nYES',
    'They proposed OTHER, which beats my BATNA. YES',
  ])('a quoted offer does not hide an acceptance: %j', (text) => expect(among(text)).toEqual(ACCEPT))

  test.each([
    '[OWN, OTHER]',
    '[\n  YES,\n  OWN\n]',
    '[OWN, OWN, YES]',
    '[{"action": OWN}, {"action": YES}]',
    '{"moves": [OWN, YES]}',
    '[OWN, {"type": "acc',
    '[OWN,',
    '[]',
    '["accept","reject"]',
    'They offered OTHER.',
    'They offered OTHER. I accept.',
    'I accept their offer: OTHER',
    'I will not send YES.',
    'If they go lower I will send YES',
    'I could send YES or OWN.',
    'I can reply with YES, OTHER, or OWN.',
    "Initially I'd offer OTHER, however a better move is OWN",
    'Seller: OTHER\nBuyer: OWN',
    'Role A: OTHER\nRole B: OWN',
    'On the table is OTHER. OWN',
    'OTHER\nMy offer: OWN',
    'OTHER\nWait, that is too much.',
    'OTHER\nOops, make that 39,000.',
    'OTHER\nCorrection: {"type": "off',
    '{"type": "accept", "action": "reject"}',
  ])('a doubtful one is unreadable: %j', (text) => expect(among(text)).toBe(NONE))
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
