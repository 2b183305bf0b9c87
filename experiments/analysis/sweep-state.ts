import type { Sweep } from '../store/sweeps'

export type ShownState = Sweep['state'] | 'partly failed' | 'failed'

/** The state as people read it. To programs a sweep is `complete` once nothing is left to play, even if all failed. */
export function describeState({ state, done, failed }: Pick<Sweep, 'state' | 'done' | 'failed'>): ShownState {
  if (state !== 'complete' || failed === 0) return state
  return done > 0 ? 'partly failed' : 'failed'
}
