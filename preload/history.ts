import type { HistoryStep } from './bridge'

/**
 * Undo or Redo from the menu. The game and spec editors keep histories of their own, which they step on
 * these keys, so the page is offered the keys before the browser's history of plain text is used.
 */
export function stepHistory(step: HistoryStep, onMac: boolean): void {
  const key = step === 'undo' ? 'z' : onMac ? 'Z' : 'y'
  const press = new KeyboardEvent('keydown', {
    key,
    keyCode: key.toUpperCase().charCodeAt(0),
    shiftKey: key === 'Z',
    metaKey: onMac,
    ctrlKey: !onMac,
    bubbles: true,
    cancelable: true,
  })
  if ((document.activeElement ?? document.body).dispatchEvent(press)) document.execCommand(step)
}
