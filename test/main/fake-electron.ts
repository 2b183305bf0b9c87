// As much of Electron as the shell calls, with the order of events that its documentation gives.
import { EventEmitter } from 'node:events'
import { join } from 'node:path'
import { vi } from 'vitest'
import { scratchFolder } from '../support/folder'

/** Emits an event that listeners can cancel, and says whether one did. */
export function prevented(emitter: EventEmitter, name: string) {
  const event = { preventDefault: vi.fn() }
  emitter.emit(name, event)
  return event.preventDefault.mock.calls.length > 0
}

export function fakeElectron({
  isPackaged = false,
  isFirst = true,
  switches = [] as string[],
  appData = scratchFolder(),
} = {}) {
  let isReady = false
  let quitting = false
  const only = (ready: boolean) =>
    vi.fn<(...inputs: any[]) => void>(() => {
      if (isReady !== ready) throw new Error(`Called ${ready ? 'before' : 'after'} the app was ready.`)
    })
  const windows: BrowserWindow[] = []
  const paths: Record<string, string> = { appData, home: appData, userData: join(appData, 'Parley') }
  const blockers = new Map<number, string>()
  let blockersStarted = 0

  const app = Object.assign(new EventEmitter(), {
    isPackaged,
    commandLine: { hasSwitch: (name: string) => switches.includes(name) },
    getName: () => 'Parley',
    getPath: (name: string) => paths[name],
    setPath: vi.fn((name: string, path: string) => (paths[name] = path)),
    enableSandbox: only(false),
    requestSingleInstanceLock: vi.fn(() => isFirst),
    whenReady: () => new Promise(setImmediate).then(() => void (isReady = true)),
    exit: vi.fn(),
    quit() {
      if (prevented(app, 'before-quit')) return
      quitting = true
      for (const window of [...windows]) window.close()
      quitting = false
      if (windows.length === 0 && !prevented(app, 'will-quit')) app.exit(0)
    },
  })

  class BrowserWindow extends EventEmitter {
    static getAllWindows = () => [...windows]
    static getFocusedWindow = () => windows[0] ?? null
    static fromWebContents = (contents: unknown) => windows.find((window) => window.webContents === contents)
    webContents = Object.assign(new EventEmitter(), { send: vi.fn(), setWindowOpenHandler: vi.fn() })
    loadURL = vi.fn<(url: string) => Promise<void>>(async () => {})
    reload = vi.fn()
    focus = vi.fn()
    restore = vi.fn()
    isMinimized = () => false
    isDestroyed = () => !windows.includes(this)

    constructor(readonly options: any) {
      super()
      windows.push(this)
      app.emit('web-contents-created', {}, this.webContents)
      app.emit('browser-window-created', {}, this)
    }

    close() {
      if (prevented(this, 'close')) return
      windows.splice(windows.indexOf(this), 1)
      if (windows.length === 0 && !quitting) app.emit('window-all-closed')
    }
  }

  const handlers = new Map<string, (...inputs: any[]) => Promise<unknown>>()
  const popup = vi.fn()
  const page = { bridge: undefined as any, url: 'app://parley/#/runs' }
  return {
    app,
    BrowserWindow,
    Menu: {
      buildFromTemplate: (items: any[]) => ({ items, popup: () => popup(items) }),
      setApplicationMenu: only(true),
    },
    dialog: {
      showMessageBox: vi.fn<(...inputs: any[]) => Promise<object>>(async () => ({ response: 0 })),
      showMessageBoxSync: vi.fn(() => 0),
      showSaveDialog: vi.fn(),
      showOpenDialog: vi.fn(),
      showErrorBox: vi.fn(),
    },
    protocol: { registerSchemesAsPrivileged: only(false), handle: only(true) },
    session: {
      defaultSession: { setPermissionRequestHandler: only(true), setPermissionCheckHandler: only(true) },
    },
    screen: { getPrimaryDisplay: () => ({ workAreaSize: { width: 1366, height: 728 } }) },
    nativeTheme: {},
    powerMonitor: new EventEmitter(),
    powerSaveBlocker: {
      start(type: string) {
        blockers.set(blockersStarted, type)
        return blockersStarted++
      },
      stop: (id: number) => blockers.delete(id),
    },
    ipcMain: { handle: handlers.set.bind(handlers) },
    ipcRenderer: Object.assign(new EventEmitter(), {
      invoke: (channel: string, ...inputs: unknown[]) =>
        handlers.get(channel)!(
          { sender: windows[0].webContents, senderFrame: { url: page.url } },
          ...structuredClone(inputs),
        ),
    }),
    contextBridge: { exposeInMainWorld: (_name: string, bridge: object) => (page.bridge = bridge) },
    webUtils: { getPathForFile: (file: { path: string }) => file.path },
    // The rest is for tests to look at.
    windows,
    blockers,
    popup,
    page,
  }
}
