import type { Cursor } from './cursor'

type Listeners = Record<'pointerdown' | 'pointermove', (event: PointerEvent) => void>

/** For `v-on`, on an element whose width spans `turns`: a press or a drag moves the cursor there. */
export function scrubbing(cursor: Cursor, turns: () => number): Listeners {
  function follow({ currentTarget, clientX }: PointerEvent): void {
    const { left, width } = (currentTarget as Element).getBoundingClientRect()
    cursor.go(Math.round(((clientX - left) / width) * turns()))
  }
  return {
    pointerdown(event) {
      if (event.button !== 0) return
      ;(event.currentTarget as Element).setPointerCapture(event.pointerId)
      follow(event)
    },
    pointermove(event) {
      if ((event.currentTarget as Element).hasPointerCapture(event.pointerId)) follow(event)
    },
  }
}
