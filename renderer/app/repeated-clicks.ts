// A double click does what one click does. Its second half would otherwise do the thing again, or land on whatever
// the first has put in that place: the next row's button, the page under a dialog, or the backdrop that closes one.

const ACTS = '.n-button, .n-dropdown-option, a'
/** Marks what is meant to be pressed many times running, such as Next and Undo. */
const REPEATS = '[data-repeats], .n-pagination'
const OVERLAY = '.n-modal-container, .n-drawer-container'

const actsOnce = (target: Element): boolean => Boolean(target.closest(ACTS) && !target.closest(REPEATS))

function drop(event: Event): void {
  event.preventDefault()
  event.stopImmediatePropagation()
}

/** Call it before anything else listens. */
export function dropRepeatedClicks(): void {
  let first = { actsOnce: false, overlay: null as Element | null }
  function judge(event: MouseEvent): void {
    const target = event.target
    if (!(target instanceof Element)) return
    const overlay = target.closest(OVERLAY)
    if (event.detail > 1 && (first.actsOnce || overlay !== first.overlay)) drop(event)
    else if (event.type === 'mousedown') first = { actsOnce: actsOnce(target), overlay }
  }
  for (const type of ['mousedown', 'mouseup', 'click', 'dblclick'] as const)
    addEventListener(type, judge, true)
  addEventListener(
    'keydown',
    (event) => event.repeat && event.key === 'Enter' && actsOnce(event.target as Element) && drop(event),
    true,
  )
}
