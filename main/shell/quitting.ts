// However the app ends, its sweeps are paused first, so that they do not read as interrupted.
import { app, BrowserWindow, dialog, powerMonitor, type Event } from 'electron'
import { plural } from '../../engine/input/words'
import type { Workbench } from '../api/workbench'

async function agreesToPause(sweeps: number): Promise<boolean> {
  const question = {
    type: 'question' as const,
    message: `Pause ${plural(sweeps, 'sweep')} and quit?`,
    detail: 'What has been played is kept. You can resume from the Runs page.',
    buttons: ['Pause and Quit', 'Keep Running'],
    defaultId: 0,
    cancelId: 1,
    noLink: true,
  }
  const window = BrowserWindow.getAllWindows().at(0)
  const { response } = await (window
    ? dialog.showMessageBox(window, question)
    : dialog.showMessageBox(question))
  return response === 0
}

export function guardQuitting(workbench: Workbench): void {
  const pauseAndQuit = (): void => void workbench.pauseSweeps().then(() => app.quit())
  let asking = false
  function askFirst(event: Event): void {
    const sweeps = workbench.countSweeps()
    if (sweeps === 0) return
    event.preventDefault()
    if (asking) return
    asking = true
    void agreesToPause(sweeps).then((agrees) => {
      asking = false
      if (agrees) pauseAndQuit()
    })
  }

  // On macOS an app outlives its window, and so do its sweeps.
  const endsWithWindow = process.platform !== 'darwin'
  app.on('before-quit', askFirst)
  app.on('window-all-closed', () => endsWithWindow && app.quit())
  app.on('browser-window-created', (_, window) => {
    if (endsWithWindow) window.on('close', askFirst)
    window.on('session-end', pauseAndQuit)
  })
  // Nobody is there to ask. Cancelling makes the system wait; Electron's types omit the event that its docs describe.
  powerMonitor.on('shutdown', (event?: Event) => {
    event?.preventDefault()
    pauseAndQuit()
  })
  process.once('SIGINT', pauseAndQuit).once('SIGTERM', pauseAndQuit)

  // Electron can abort if it exits while a worker thread is alive.
  app.once('will-quit', (event) => {
    event.preventDefault()
    void workbench.close().finally(() => app.exit(0))
  })
}
