import { useElementSize, useEventListener } from '@vueuse/core'
import { computed, ref, type ComputedRef, type Ref } from 'vue'

export const ROW_HEIGHT = 30
export const HEAD_HEIGHT = 44

/** Browsers cap an element's height, Firefox near 17 million pixels. Longer lists scroll faster instead. */
const LONGEST_SCROLL = 4_000_000

export interface RowWindow {
  first: ComputedRef<number>
  /** How many rows fit in full. */
  count: ComputedRef<number>
  height: Ref<number>
  /** How far the scroller must be able to go, in pixels. */
  travel: ComputedRef<number>
  /** Scrolls no further than it takes to show the row. */
  reveal: (row: number) => void
}

/** Which rows of a long table are in view. The scroll bar picks them, and only they are drawn. */
export function useRowWindow(scroller: Readonly<Ref<HTMLElement | null>>, total: () => number): RowWindow {
  const { height } = useElementSize(scroller)
  const count = computed(() => Math.max(1, Math.floor((height.value - HEAD_HEIGHT) / ROW_HEIGHT)))
  const hidden = computed(() => Math.max(0, total() - count.value))
  const travel = computed(() => Math.min(LONGEST_SCROLL, hidden.value * ROW_HEIGHT))
  const wanted = ref(0)
  const first = computed(() => Math.min(wanted.value, hidden.value))
  const offsetOf = (row: number): number => (hidden.value > 0 ? (row / hidden.value) * travel.value : 0)

  useEventListener(scroller, 'scroll', () => {
    const { scrollTop } = scroller.value!
    const atEnd = scrollTop >= travel.value - 1
    // A pixel can stand for several rows, so the echo of `reveal` must not move the window.
    if (Math.abs(scrollTop - offsetOf(first.value)) < 1) return
    wanted.value = atEnd ? hidden.value : Math.round((scrollTop / travel.value) * hidden.value)
  })

  function reveal(row: number): void {
    wanted.value = Math.max(Math.min(first.value, row), row - count.value + 1)
    scroller.value?.scrollTo({ top: offsetOf(first.value) })
  }
  return { first, count, height, travel, reveal }
}
