import { capLimit } from '../../engine/input/setting-ranges'
import type { Cap } from '../../experiments/agents/settings'
import { parseFlag } from './inputs'

export interface CapFlags {
  maxCalls?: string
  maxTokens?: string
}

export const capFrom = ({ maxCalls, maxTokens }: CapFlags): Cap => ({
  ...(maxCalls !== undefined && { calls: parseFlag('--max-calls', capLimit, maxCalls) }),
  ...(maxTokens !== undefined && { tokens: parseFlag('--max-tokens', capLimit, maxTokens) }),
})
