import { useEventListener } from '@vueuse/core'
import { isEqual } from 'es-toolkit'
import type { Ref } from 'vue'

/** A list of choices shows its value as text, and the fields that are not text say theirs in ARIA. */
const shownIn = (form: HTMLElement): unknown[] =>
  [...form.querySelectorAll<HTMLInputElement>('input, textarea, [aria-checked], .n-base-selection')].map(
    ({ value, checked, ariaChecked, innerText }) => [value, checked, ariaChecked, innerText],
  )

/** Tells whether a form's fields differ from what they held when the user first touched it, so after they had loaded. */
export function useFormEdits(form: Readonly<Ref<HTMLElement | null>>): () => boolean {
  let untouched: unknown[] | undefined
  useEventListener(
    form,
    ['pointerdown', 'keydown', 'beforeinput'],
    () => (untouched ??= shownIn(form.value!)),
    {
      capture: true,
    },
  )
  return () => untouched !== undefined && form.value !== null && !isEqual(untouched, shownIn(form.value))
}
