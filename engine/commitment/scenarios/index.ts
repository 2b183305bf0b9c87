import type { GameFile } from '../game-file'
import { poisonPill } from './poison-pill'

/** The built-in games. They are invented illustrations, not data. */
export const SCENARIOS: Record<string, GameFile> = {
  'poison-pill': poisonPill,
}
