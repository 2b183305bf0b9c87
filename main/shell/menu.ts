// A key reaches the page first, and the menu only if the page has no use for it.
import { BrowserWindow, Menu, type MenuItemConstructorOptions as Item } from 'electron'
import type { HistoryStep, MenuCommand } from '../../preload/bridge'
import { pickSpec } from './dialogs'
import { showWindow } from './window'

const PAGES = ['Runs', 'Design', 'Compare', 'Replay', 'Games']
const SEPARATOR: Item = { type: 'separator' }

/** On macOS the menu is there when the window is not. */
async function send(
  choose: (window: BrowserWindow) => MenuCommand | Promise<MenuCommand | null>,
): Promise<void> {
  const window = await showWindow()
  const command = await choose(window)
  if (command && !window.isDestroyed()) window.webContents.send('menu', command)
}

const item = (label: string, accelerator: string, command: MenuCommand): Item => ({
  label,
  accelerator,
  click: () => void send(() => command),
})

const historyItem = (label: string, accelerator: string, step: HistoryStep): Item => ({
  label,
  accelerator,
  click: () => BrowserWindow.getFocusedWindow()?.webContents.send('history', step),
})

const roles = (...names: Item['role'][]): Item[] => names.map((role) => ({ role }))

export function setMenu(): void {
  const onMac = process.platform === 'darwin'
  const settings = item('Settings…', 'CmdOrCtrl+,', { go: '/settings' })
  const application: Item = {
    role: 'appMenu',
    submenu: [
      { role: 'about' },
      SEPARATOR,
      settings,
      { role: 'services' },
      SEPARATOR,
      ...roles('hide', 'hideOthers', 'unhide'),
      SEPARATOR,
      { role: 'quit' },
    ],
  }
  const template: Item[] = [
    {
      label: '&File',
      submenu: [
        item('New Sweep', 'CmdOrCtrl+N', { go: '/design?new' }),
        { label: 'Open Spec…', accelerator: 'CmdOrCtrl+O', click: () => void send(pickSpec) },
        SEPARATOR,
        ...(onMac ? roles('close') : [settings, SEPARATOR, ...roles('quit')]),
      ],
    },
    {
      label: '&Edit',
      submenu: [
        historyItem('Undo', 'CmdOrCtrl+Z', 'undo'),
        historyItem('Redo', process.platform === 'win32' ? 'Ctrl+Y' : 'Shift+CmdOrCtrl+Z', 'redo'),
        SEPARATOR,
        ...roles('cut', 'copy', 'paste', 'selectAll'),
      ],
    },
    { role: 'viewMenu' },
    {
      label: '&Go',
      submenu: [
        item('Back', onMac ? 'Cmd+[' : 'Alt+Left', { history: -1 }),
        item('Forward', onMac ? 'Cmd+]' : 'Alt+Right', { history: 1 }),
        SEPARATOR,
        ...PAGES.map((page, index) => item(page, `CmdOrCtrl+${index + 1}`, { go: `/${page.toLowerCase()}` })),
      ],
    },
    { role: 'windowMenu' },
  ]
  Menu.setApplicationMenu(Menu.buildFromTemplate(onMac ? [application, ...template] : template))
}
