// One episode as the commitment panels read it.
import {
  computed,
  inject,
  provide,
  reactive,
  ref,
  type ComputedRef,
  type InjectionKey,
  type Ref,
  type ShallowRef,
} from 'vue'
import type { NamedEpisode } from '../../../../engine/core/episode'
import { isOver, replayEpisode, type Replayed } from '../../../../engine/games/commitment/replay/replayed'
import type { Turn } from '../../../../engine/games/commitment/rules/record'
import { seriesColour } from '../../../../experiments/analysis/palette'
import { isDark } from '../../../app/theme'
import { useAnalysis, type Analysis, type TaskWorker } from '../../../pages/replay/analyst'
import type { Grading, TASKS } from './worker'

export interface ReplayedEpisode extends Replayed {
  episode: NamedEpisode
}

export const ANALYST: TaskWorker<typeof TASKS> = {
  start: () => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }),
}

export interface Yardstick {
  name: string
  payoffs: number[]
}

export interface Reading {
  replayed: ComputedRef<ReplayedEpisode | null>
  grading: Analysis<Grading>
  /** Grades give away the best moves, so a game in progress has none until they are asked for. */
  gradesWithheld: ComputedRef<boolean>
  gradeAnyway: Ref<boolean>
  noNegotiation: ShallowRef<number[] | null>
  /** Exact play where the whole game is solved, and otherwise no negotiation. */
  yardstick: ComputedRef<Yardstick | null>
}

export function useReading(episode: () => NamedEpisode | null): Reading {
  const replayed = computed((): ReplayedEpisode | null => {
    const shown = episode()
    return shown && { ...replayEpisode(shown), episode: shown }
  })
  const gradeAnyway = ref(false)
  const gradesWithheld = computed(
    () => replayed.value !== null && !isOver(replayed.value) && !gradeAnyway.value,
  )
  const grading = useAnalysis(ANALYST, 'grade', () =>
    replayed.value && !gradesWithheld.value ? [replayed.value.episode] : null,
  )
  // Every line of a record has the same baseline, so any one of them will do.
  const opening = computed((before?: NamedEpisode | null) =>
    before && before.setup === episode()?.setup ? before : episode(),
  )
  const { result: noNegotiation } = useAnalysis(
    ANALYST,
    'noNegotiation',
    () => opening.value && [opening.value],
  )
  const yardstick = computed(() => {
    const exact = grading.result.value?.grades[0]?.before
    if (exact) return { name: 'exact play', payoffs: exact }
    return noNegotiation.value && { name: 'no negotiation', payoffs: noNegotiation.value }
  })
  return { replayed, grading, gradesWithheld, gradeAnyway, noNegotiation, yardstick }
}

/** What the pointer is on. Every panel picks out the same thing. */
export interface Spotlight {
  player: number | null
  goal: number | null
  action: number | null
}

const SPOTLIGHT: InjectionKey<Spotlight> = Symbol('spotlight')

export const provideSpotlight = (): void =>
  provide(SPOTLIGHT, reactive({ player: null, goal: null, action: null }))
export const useSpotlight = (): Spotlight => inject(SPOTLIGHT)!

export const playerColour = (player: number): string => seriesColour(player, isDark.value)

/** Those with a part in a turn. The partner named by a pass has none. */
export const partiesTo = (turn: Pick<Turn, 'proposer' | 'partner' | 'actions'> | undefined): number[] =>
  turn ? [...new Set([turn.proposer, turn.actions.length > 0 ? turn.partner : turn.proposer])] : []
