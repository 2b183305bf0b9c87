/// <reference types="electron-vite/node" />
import { app, BrowserWindow, dialog, Menu, nativeTheme, screen } from 'electron'
import type { ContextMenuParams, RenderProcessGoneDetails } from 'electron'
import { cannotStart } from './dialogs'
import icon from './icon.png?asset'
import { ORIGIN } from './origin'
import { WEB_PREFERENCES } from './security'

let current: { window: BrowserWindow; loaded: Promise<void> } | undefined

function offerEditing(window: BrowserWindow, { isEditable, editFlags }: ContextMenuParams): void {
  const copy = { role: 'copy', enabled: editFlags.canCopy } as const
  if (isEditable) {
    Menu.buildFromTemplate([
      { role: 'cut', enabled: editFlags.canCut },
      copy,
      { role: 'paste', enabled: editFlags.canPaste },
      { type: 'separator' },
      { role: 'selectAll' },
    ]).popup({ window })
  } else if (copy.enabled) Menu.buildFromTemplate([copy]).popup({ window })
}

async function offerReload(window: BrowserWindow, { reason }: RenderProcessGoneDetails): Promise<void> {
  if (reason === 'clean-exit') return
  if (reason === 'launch-failed') return cannotStart("Chromium could not start the page's process.")
  const { response } = await dialog.showMessageBox(window, {
    type: 'error',
    message: reason === 'oom' ? 'The page ran out of memory.' : 'The page has stopped.',
    detail: 'Sweeps go on running, and what was stored is kept.',
    buttons: ['Reload', 'Quit'],
    cancelId: 0,
    noLink: true,
  })
  if (response === 1) app.quit()
  else if (!window.isDestroyed()) window.reload()
}

/** A browser would ask this itself. Electron would just refuse to close, without a word. */
const agreesToLeave = (window: BrowserWindow): boolean =>
  dialog.showMessageBoxSync(window, {
    type: 'warning',
    message: 'Some changes are not saved.',
    buttons: ['Stay', 'Discard Changes'],
    cancelId: 0,
    noLink: true,
  }) === 1

function createWindow(): BrowserWindow {
  const room = screen.getPrimaryDisplay().workAreaSize
  const window = new BrowserWindow({
    title: 'Parley',
    // Electron keeps the size and place under this name, and fits them to the displays that it finds.
    name: 'workbench',
    windowStatePersistence: true,
    width: Math.min(1440, room.width),
    height: Math.min(900, room.height),
    minWidth: Math.min(1024, room.width),
    minHeight: Math.min(640, room.height),
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#101014' : '#f6f7f9',
    icon,
    webPreferences: WEB_PREFERENCES,
  })
  window.webContents
    .on('context-menu', (_, place) => offerEditing(window, place))
    .on('render-process-gone', (_, details) => void offerReload(window, details))
    .on('will-prevent-unload', (event) => agreesToLeave(window) && event.preventDefault())
  return window
}

/** Brings the one window to the front, opening it if need be. Settles once its page can take commands. */
export async function showWindow(): Promise<BrowserWindow> {
  if (!current || current.window.isDestroyed()) {
    const window = createWindow()
    const loaded = window.loadURL(`${ORIGIN}/`).catch((error: NodeJS.ErrnoException) => {
      // Closing or reloading the window cuts a load short too.
      if (!window.isDestroyed() && error.code !== 'ERR_ABORTED') cannotStart(error)
    })
    current = { window, loaded }
  }
  const { window, loaded } = current
  if (window.isMinimized()) window.restore()
  window.focus()
  await loaded
  return window
}
