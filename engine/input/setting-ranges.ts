// The numbers in the user's settings. The file, the commands and the window's fields hold them to the same ranges.
import type { z } from 'zod'
import { realNumber, wholeNumber } from './schema'

const capLimit: z.ZodType<number> = wholeNumber(1, 1e12)
const moneyLimit: z.ZodType<number> = realNumber(0, 1e12, true)
export const CAP_LIMITS = { calls: capLimit, tokens: capLimit, money: moneyLimit }
/** For a million tokens. */
export const priceSchema: z.ZodType<number> = realNumber(0, 1e9)
export const concurrencySchema: z.ZodType<number> = wholeNumber(1, 256)
/** In seconds. */
export const timeoutSchema: z.ZodType<number> = realNumber(0, 86_400, true)
