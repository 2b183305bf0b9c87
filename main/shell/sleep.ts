import { powerSaveBlocker } from 'electron'

let blocker: number | undefined

/** Keeps an idle computer from going to sleep. Its screen may still turn off. */
export function keepAwake(awake: boolean): void {
  if (blocker !== undefined) powerSaveBlocker.stop(blocker)
  blocker = awake ? powerSaveBlocker.start('prevent-app-suspension') : undefined
}
