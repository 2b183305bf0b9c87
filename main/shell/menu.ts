import { Menu, type BrowserWindow, type MenuItemConstructorOptions } from 'electron'
import type { MenuCommand } from '../../preload/bridge'
import { pickSpec } from './dialogs'

const PAGES = ['Runs', 'Design', 'Compare', 'Replay', 'Games']

export function setMenu(window: BrowserWindow): void {
  const onMac = process.platform === 'darwin'
  const send = (command: MenuCommand | null): void =>
    void (command && window.webContents.send('menu', command))
  const item = (label: string, accelerator: string, command: MenuCommand): MenuItemConstructorOptions => ({
    label,
    accelerator,
    click: () => send(command),
  })
  const separator = { type: 'separator' } as const
  const template: MenuItemConstructorOptions[] = [
    {
      label: '&File',
      submenu: [
        item('New Sweep', 'CmdOrCtrl+N', { go: '/design?new' }),
        { label: 'Open Spec…', accelerator: 'CmdOrCtrl+O', click: () => void pickSpec(window).then(send) },
        separator,
        item('Settings', 'CmdOrCtrl+,', { go: '/settings' }),
        separator,
        { role: onMac ? 'close' : 'quit' },
      ],
    },
    { role: 'editMenu' },
    {
      label: '&Go',
      submenu: [
        item('Back', onMac ? 'Cmd+[' : 'Alt+Left', { history: -1 }),
        item('Forward', onMac ? 'Cmd+]' : 'Alt+Right', { history: 1 }),
        separator,
        ...PAGES.map((page, index) => item(page, `CmdOrCtrl+${index + 1}`, { go: `/${page.toLowerCase()}` })),
      ],
    },
    { role: 'viewMenu' },
    { role: 'windowMenu' },
  ]
  Menu.setApplicationMenu(Menu.buildFromTemplate(onMac ? [{ role: 'appMenu' }, ...template] : template))
}
