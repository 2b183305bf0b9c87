// The numbers in the user's settings. The file, the commands and the window's fields hold them to the same ranges.
import type { z } from 'zod'
import { realNumber, wholeNumber } from './schema'

export const capLimit: z.ZodType<number> = wholeNumber(1, 1e12)
export const concurrencySchema: z.ZodType<number> = wholeNumber(1, 256)
/** In seconds. */
export const timeoutSchema: z.ZodType<number> = realNumber(0, 86_400, true)
