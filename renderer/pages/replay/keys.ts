import { useEventListener } from '@vueuse/core'
import { SPEEDS, type Cursor, type Mark } from './cursor'

export const MISTAKES: Mark['kind'][] = ['mistake', 'trap']

export interface Shortcut {
  /** As the help lists them. */
  keys: string[]
  does: string
  /** `which` is the place in `keys` of the one that was pressed. */
  run: (cursor: Cursor, which: number) => void
}

const jump =
  (kinds: Mark['kind'][]): Shortcut['run'] =>
  (cursor, forward) =>
    cursor.go(cursor.seek(kinds, forward ? 1 : -1) ?? cursor.turn.value)

const step: Shortcut['run'] = ({ go, turn }, forward) => go(turn.value + (forward ? 1 : -1))

export const SHORTCUTS: Shortcut[] = [
  { keys: ['←', '→'], does: 'Previous or next turn', run: step },
  { keys: ['↑', '↓'], does: 'The same, as in a list', run: step },
  { keys: ['Home', 'End'], does: 'Start or end', run: ({ go, last }, end) => go(end ? last.value : 0) },
  { keys: ['Shift+←', 'Shift+→'], does: 'Previous or next deal', run: jump(['deal']) },
  { keys: ['Shift+M', 'M'], does: 'Previous or next mistake', run: jump(MISTAKES) },
  {
    keys: ['D'],
    does: 'First difference, side by side',
    run: ({ go, marks, turn }) =>
      go(marks.value.find(({ kind }) => kind === 'difference')?.turn ?? turn.value),
  },
  { keys: ['Space'], does: 'Play or pause', run: (cursor) => cursor.togglePlaying() },
  {
    keys: ['-', '+'],
    does: 'Slower or faster',
    run: ({ speed }, faster) =>
      void (speed.value = SPEEDS[SPEEDS.indexOf(speed.value) + (faster ? 1 : -1)] ?? speed.value),
  },
]

const KEY_NAMES: Record<string, string> = {
  ArrowLeft: '←',
  ArrowRight: '→',
  ArrowUp: '↑',
  ArrowDown: '↓',
  ' ': 'Space',
  '=': '+',
}

function nameOf({ key, shiftKey }: KeyboardEvent): string {
  const name = KEY_NAMES[key] ?? (key.length === 1 ? key.toUpperCase() : key)
  return shiftKey && /^[A-Z←→]$/.test(name) ? `Shift+${name}` : name
}

/** Fields, menus and dialogs keep their keys, and whatever Space presses keeps that. */
function belongsElsewhere(event: KeyboardEvent): boolean {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return true
  if (document.querySelector('.n-modal, .n-dropdown, .n-base-selection--active')) return true
  const pressable = event.key === ' ' ? ', button, a, summary, [role=checkbox], .n-base-selection' : ''
  return event.target instanceof Element && event.target.closest(`input, textarea${pressable}`) !== null
}

export function useKeys(cursor: Cursor, showHelp: () => void): void {
  useEventListener('keydown', (event) => {
    const name = nameOf(event)
    const shortcut = SHORTCUTS.find(({ keys }) => keys.includes(name))
    if ((!shortcut && name !== '?') || belongsElsewhere(event)) return
    event.preventDefault()
    if (shortcut) shortcut.run(cursor, shortcut.keys.indexOf(name))
    else showHelp()
  })
}
