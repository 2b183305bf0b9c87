// The desktop app: one window on the workbench, which is mounted on app:// so that no port is opened.
import { app, BrowserWindow, dialog, nativeTheme } from 'electron'
import { messageOf } from '../../engine/errors'
import { defaultStorePath } from '../../experiments/store/database'
import { openWorkbench } from '../api/workbench'
import { offerDialogs } from './dialogs'
import { setMenu } from './menu'
import { ORIGIN } from './origin'
import { lockDown, mount, WEB_PREFERENCES } from './security'

async function launch(): Promise<void> {
  const workbench = openWorkbench(app.commandLine.getSwitchValue('db') || defaultStorePath())
  mount(workbench)
  offerDialogs(workbench)
  // Running sweeps are paused first, so that they do not read as interrupted.
  app.once('will-quit', (event) => {
    event.preventDefault()
    void workbench.close().finally(() => app.exit())
  })

  const window = new BrowserWindow({
    title: 'Parley',
    width: 1440,
    height: 900,
    minWidth: 1024,
    minHeight: 640,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#101014' : '#f6f7f9',
    webPreferences: WEB_PREFERENCES,
  })
  setMenu(window)
  app.on('second-instance', () => {
    if (window.isMinimized()) window.restore()
    window.focus()
  })
  await window.loadURL(`${ORIGIN}/`)
}

lockDown()
app.on('window-all-closed', () => app.quit())
if (app.requestSingleInstanceLock()) {
  // Awaiting this at the top level would deadlock an ES module entry.
  app
    .whenReady()
    .then(launch)
    .catch((error: unknown) => {
      dialog.showErrorBox('Parley cannot start', messageOf(error))
      app.exit(1)
    })
} else app.quit()
