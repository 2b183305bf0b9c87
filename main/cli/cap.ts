import type { Cap } from '../../engine/core/cost'
import { CAP_LIMITS } from '../../engine/input/setting-ranges'
import { parseFlag } from './inputs'

export interface CapFlags {
  maxCalls?: string
  maxTokens?: string
  maxMoney?: string
}

export const capFrom = ({ maxCalls, maxTokens, maxMoney }: CapFlags): Cap => ({
  ...(maxCalls !== undefined && { calls: parseFlag('--max-calls', CAP_LIMITS.calls, maxCalls) }),
  ...(maxTokens !== undefined && { tokens: parseFlag('--max-tokens', CAP_LIMITS.tokens, maxTokens) }),
  ...(maxMoney !== undefined && { money: parseFlag('--max-money', CAP_LIMITS.money, maxMoney) }),
})
