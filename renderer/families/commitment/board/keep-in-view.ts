import { watch, type Ref } from 'vue'

/** Scrolls a list to the first item that `selector` finds, unless one of those is already in view. */
export function keepInView(
  list: Readonly<Ref<HTMLElement | null>>,
  selector: string,
  on: () => unknown,
): void {
  function follow(): void {
    const box = list.value?.parentElement
    const items = [...(list.value?.querySelectorAll<HTMLElement>(selector) ?? [])]
    if (!box || items.length === 0) return
    const inView = ({ offsetTop, offsetHeight }: HTMLElement): boolean =>
      offsetTop >= box.scrollTop && offsetTop + offsetHeight <= box.scrollTop + box.clientHeight
    if (!items.some(inView)) box.scrollTop = items[0].offsetTop
  }
  watch([on, list], follow, { flush: 'post' })
}
