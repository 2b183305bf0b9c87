import type { GameFile } from '../rules/game-file'
import { costlySetup } from './costly-setup'
import { credibleThreat } from './credible-threat'
import { poisonPill } from './poison-pill'
import { seaTreaty } from './sea-treaty'

/** The built-in games. They are invented illustrations, not data. */
export const SCENARIOS: Record<string, GameFile> = {
  'poison-pill': poisonPill,
  'costly-setup': costlySetup,
  'credible-threat': credibleThreat,
  'sea-treaty': seaTreaty,
}
