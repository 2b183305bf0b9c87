// A buyer and a seller bargain over one price, as in the platform's company_car.
import type { Values } from '../../../core/parameter'
import type { Side } from '../game'
import {
  AMOUNT,
  parameter,
  platformParameters,
  platformRules,
  problemIf,
  TEXT,
  usually,
  type GameKind,
  type PlatformFile,
} from './kind'

interface PriceFile extends PlatformFile {
  item: string
  min_price: number
  max_price: number
  buyer_batna: number
  seller_batna: number
  starting_price?: number
  buyer_budget?: number
  seller_cost?: number
}

const CONTEXT = {
  optional: true,
  inert: 'is only told to the players. It binds nobody, and changes no score.',
} as const

const PARAMETERS = [
  parameter(
    'buyer_batna',
    'BATNA: buyer',
    AMOUNT,
    'The price that the buyer could get elsewhere, in round 1.',
  ),
  parameter(
    'seller_batna',
    'BATNA: seller',
    AMOUNT,
    'The price that the seller could get elsewhere, in round 1.',
  ),
  parameter('min_price', 'Lowest price', AMOUNT, 'The lowest legal offer.'),
  parameter('max_price', 'Highest price', AMOUNT, 'The highest legal offer.'),
  ...platformParameters(['buyer', 'seller']),
  parameter('item', 'Item', TEXT, 'What is for sale. Neutral labels hide it.', {
    ...usually('the item'),
    inert: CONTEXT.inert,
  }),
  parameter(
    'starting_price',
    'Starting price',
    AMOUNT,
    'Told to both. It is not an offer that can be accepted.',
    CONTEXT,
  ),
  parameter('buyer_budget', 'Budget', AMOUNT, 'Told to the buyer alone. It binds nobody.', CONTEXT),
  parameter('seller_cost', 'Cost', AMOUNT, 'Told to the seller alone. It binds nobody.', CONTEXT),
]

function sideOf(file: PriceFile, role: 'buyer' | 'seller'): Side {
  const own = role === 'buyer' ? { budget: file.buyer_budget } : { cost: file.seller_cost }
  const told = Object.entries({ starting_price: file.starting_price, ...own })
  return {
    valuation: { kind: 'price', pays: role === 'buyer' },
    batna: file[`${role}_batna`],
    decay: file.batna_decay[role],
    noise: [0, 0],
    context: Object.fromEntries(told.filter(([, figure]) => figure !== undefined)) as Values,
  }
}

export const price: GameKind<PriceFile> = {
  name: 'price',
  parameters: () => PARAMETERS,
  problems: (file) =>
    problemIf(file.min_price >= file.max_price, ['max_price'], 'It must be above min_price. Raise it.'),
  open: (file) => ({
    ...platformRules(file),
    roles: ['buyer', 'seller'],
    subject: { named: `the price of ${file.item}`, neutral: 'the price of the item' },
    limits: { kind: 'price', min: file.min_price, max: file.max_price },
    sides: [sideOf(file, 'buyer'), sideOf(file, 'seller')],
  }),
}
