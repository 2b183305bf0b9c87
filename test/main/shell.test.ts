// The real shell, preload and workbench on a fake Electron. test/electron launches the real one.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { Store } from '../../experiments/store/database'
import { listSweeps } from '../../experiments/store/sweeps'
import { scratchFolder, scratchStorePath } from '../support/folder'
import { linesOf, packOf } from '../support/packs'
import { storeWith } from '../support/store'
import { fakeElectron, prevented } from './fake-electron'

vi.mock('../../main/scripts', () => ({ builtFile: (path: string) => resolve('out/main', path) }))
vi.mock('node:tty', () => ({ isatty: () => false }))
const { profile, tls } = vi.hoisted(() => ({
  profile: { PATH: '/from/profile', PARLEY_UNSET: 'profile', PARLEY_SET: 'profile' } as Record<
    string,
    string
  >,
  tls: { getCACertificates: () => ['bundled'], setDefaultCACertificates: vi.fn() },
}))
vi.mock('shell-env', () => ({ shellEnv: async () => profile }))
vi.mock('node:tls', async (real) => ({ ...(await real<object>()), default: tls }))

const LONG = 'name: long\ngames: { generate: {} }\nseeds: 10000'
const until = (check: () => unknown) => vi.waitFor(check, { timeout: 60_000 })

async function launch({ platform = 'linux', db = scratchStorePath(), ...options }: any = {}) {
  const electron = fakeElectron(options)
  const { app, windows, protocol, dialog } = electron
  const real = { argv: process.argv, platform: process.platform }
  process.argv = ['electron', '--inspect=0', '.', '--db', db]
  const once = vi.spyOn(process, 'once').mockReturnValue(process)
  const chdir = vi.spyOn(process, 'chdir').mockReturnValue()
  vi.resetModules()
  vi.doMock('electron', () => electron)
  // The store's native module is loaded for the real platform, before another is pretended.
  Store.open(':memory:').close()
  await import('../../main/shell/index')
  Object.defineProperty(process, 'platform', { value: platform })
  onTestFinished(async () => {
    if (prevented(app, 'will-quit')) await until(() => expect(app.exit).toHaveBeenCalled())
    Object.defineProperty(process, 'platform', { value: real.platform })
    process.argv = real.argv
    vi.restoreAllMocks()
    vi.unstubAllEnvs()
  })
  await until(() => expect(windows.length + app.exit.mock.calls.length).toBe(1))
  await import('../../preload/index')

  const request = (url: string, initiatorOrigin?: string, init?: RequestInit): Promise<Response> =>
    protocol.handle.mock.calls[0][1](Object.assign(new Request(url, init), { initiatorOrigin }))
  const call = async (name: string, input: object = {}): Promise<any> =>
    (
      await request(`app://parley/api/${name}`, 'app://parley', {
        method: 'POST',
        body: JSON.stringify(input),
      })
    ).json()
  const menus = (): any[] => electron.Menu.setApplicationMenu.mock.calls[0][0].items
  return {
    ...electron,
    db,
    chdir,
    request,
    call,
    menus,
    window: windows[0],
    click: (label: string) =>
      menus()
        .flatMap((menu) => menu.submenu ?? [])
        .find((item) => item.label === label)
        .click(),
    signal: (name: string) => once.mock.calls.find(([event]) => event === name)![1](),
    lastMessage: () => dialog.showMessageBox.mock.lastCall?.at(-1),
    async startSweep(text = LONG) {
      const id = await call('planSpec', { text, folder: '.' })
      await call('startSweep', { id, workers: 1 })
      return id
    },
    async stateAfterExit() {
      await until(() => expect(app.exit).toHaveBeenCalledWith(0))
      const store = Store.open(db)
      onTestFinished(() => store.close())
      return listSweeps(store)[0].state
    },
  }
}

describe("Electron's security checklist", () => {
  test('the page is sandboxed and isolated, stays where it is, and may only write to the clipboard', async () => {
    const { app, window, protocol, session, page } = await launch()
    expect(app.enableSandbox).toHaveBeenCalled()
    const { preload, ...preferences } = window.options.webPreferences
    expect(preferences).toEqual({
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      webviewTag: false,
      spellcheck: false,
    })
    // A sandboxed preload is CommonJS, and can require nothing but Electron.
    expect(readFileSync(preload, 'utf8').match(/require\(.*?\)|^import /gm)).toEqual(['require("electron")'])
    expect(Object.keys(page.bridge)).toEqual([
      'saveFile',
      'saveDownload',
      'sendFile',
      'pickFolder',
      'pathOf',
      'onMenu',
    ])
    expect(protocol.registerSchemesAsPrivileged.mock.calls).toEqual([
      [[{ scheme: 'app', privileges: { standard: true, secure: true, supportFetchAPI: true } }]],
    ])
    expect(prevented(window.webContents, 'will-navigate')).toBe(true)
    expect(prevented(window.webContents, 'will-attach-webview')).toBe(true)
    expect(window.webContents.setWindowOpenHandler.mock.calls[0][0]()).toEqual({ action: 'deny' })

    const { setPermissionCheckHandler, setPermissionRequestHandler } = session.defaultSession
    for (const [permission, requestingUrl, allowed] of [
      ['clipboard-sanitized-write', 'app://parley/', true],
      ['clipboard-sanitized-write', 'app://parley.example/', false],
      ['media', 'app://parley/', false],
    ]) {
      const reply = vi.fn()
      setPermissionRequestHandler.mock.calls[0][0](null, permission, reply, { requestingUrl })
      expect(reply).toHaveBeenCalledWith(allowed)
      expect(setPermissionCheckHandler.mock.calls[0][0](null, permission, requestingUrl)).toBe(allowed)
    }
  })

  test('the page and the API are served under a strict policy, and to no other origin', async () => {
    const { window, request, call, db, page } = await launch()
    const html = await (await request(window.loadURL.mock.calls[0][0])).text()
    const script = await request(new URL(/src="(.*?)"/.exec(html)![1], 'app://parley/').href, 'app://parley')
    expect(script.headers.get('Content-Type')).toContain('javascript')
    // On a reload, Electron passes the route on as part of the address.
    const reloaded = await request('app://parley/#/compare?sweep=1')
    expect(await reloaded.text()).toBe(html)
    expect(reloaded.headers.get('Content-Security-Policy')).toContain(
      "default-src 'none'; script-src 'self';",
    )
    expect((await call('about')).storePath).toBe(db)

    expect((await request('app://parley/', 'https://example.com')).status).toBe(403)
    expect((await request('app://parley/', 'null')).status).toBe(403)
    expect((await request('app://other/')).status).toBe(403)
    await expect(page.bridge.saveDownload('a.csv', '/api/about')).rejects.toThrow('/download/')
    page.url = 'https://example.com/'
    await expect(page.bridge.pickFolder()).rejects.toThrow('Refused')
  })

  test('--no-sandbox is not half undone', async () => {
    expect((await launch({ switches: ['no-sandbox'] })).app.enableSandbox).not.toHaveBeenCalled()
  })
})

describe('starting', () => {
  test('a second launch hands over its store and ends', async () => {
    const { app, windows } = await launch({ isFirst: false, db: 'other.db' })
    expect(app.requestSingleInstanceLock).toHaveBeenCalledWith({ db: resolve('other.db') })
    expect(windows).toEqual([])
  })

  test('the first comes forward, and says so if it has another store open', async () => {
    const { app, window, db, lastMessage } = await launch()
    app.emit('second-instance', {}, [], '/', { db })
    await until(() => expect(window.focus).toHaveBeenCalledTimes(2))
    expect(lastMessage()).toBeUndefined()
    app.emit('second-instance', {}, [], '/', { db: '/data/other.db' })
    await until(() => expect(lastMessage().detail).toContain('To open /data/other.db'))
  })

  test("from the desktop, it takes up the user's profile and home folder", async () => {
    for (const name of ['PATH', 'PARLEY_SET']) vi.stubEnv(name, 'given')
    vi.stubEnv('PARLEY_UNSET', undefined)
    const { chdir } = await launch({ isPackaged: true })
    expect(process.env).toMatchObject({ PATH: '/from/profile', PARLEY_UNSET: 'profile', PARLEY_SET: 'given' })
    expect(chdir).toHaveBeenCalledWith(homedir())
  })

  test("it trusts the certificates that the user's profile names", async () => {
    vi.stubEnv('PATH', process.env.PATH)
    vi.stubEnv('NODE_EXTRA_CA_CERTS', undefined)
    profile.NODE_EXTRA_CA_CERTS = join(scratchFolder(), 'campus.pem')
    onTestFinished(() => void delete profile.NODE_EXTRA_CA_CERTS)
    writeFileSync(profile.NODE_EXTRA_CA_CERTS, 'campus')
    await launch({ isPackaged: true })
    expect(tls.setDefaultCACertificates.mock.calls).toEqual([[['bundled', 'campus']]])
  })

  test("Chromium's profile lies apart from the store, and takes the window's preferences along", async () => {
    const appData = scratchFolder()
    mkdirSync(join(appData, 'Parley/Local Storage'), { recursive: true })
    writeFileSync(join(appData, 'Parley/parley.db'), '')
    const { app } = await launch({ appData })
    expect(app.getPath('userData')).toBe(join(appData, 'Parley Window'))
    expect(app.setPath).toHaveBeenCalledBefore(app.requestSingleInstanceLock)
    expect(readdirSync(app.getPath('userData'))).toEqual(['Local Storage'])
    expect(readdirSync(join(appData, 'Parley'))).toEqual(['parley.db'])
  })

  test('--user-data-dir still names the profile', async () => {
    expect((await launch({ switches: ['user-data-dir'] })).app.setPath).not.toHaveBeenCalled()
  })

  test('a store that cannot be opened is named, and the app ends', async () => {
    const db = scratchStorePath()
    writeFileSync(db, 'This is not a store, but a note about one.')
    vi.stubEnv('PATH', process.env.PATH)
    vi.spyOn(console, 'error').mockReturnValue()
    const { app, dialog } = await launch({ db, isPackaged: true })
    expect(dialog.showErrorBox).toHaveBeenCalledWith('Parley cannot start', expect.stringContaining(db))
    expect(app.exit).toHaveBeenCalledWith(1)
  })
})

describe('the window', () => {
  test('fits a small screen, is remembered, and offers editing only where it applies', async () => {
    const { window, popup, click } = await launch()
    expect(window.options).toMatchObject({
      width: 1366,
      height: 728,
      name: 'workbench',
      windowStatePersistence: true,
    })
    window.webContents.emit('context-menu', {}, { isEditable: false, editFlags: { canCopy: false } })
    expect(popup).not.toHaveBeenCalled()
    window.webContents.emit('context-menu', {}, { isEditable: true, editFlags: { canPaste: true } })
    expect(popup.mock.lastCall![0]).toContainEqual({ role: 'paste', enabled: true })
    click('Redo')
    expect(window.webContents.send).toHaveBeenCalledWith('history', 'redo')
  })

  test('reloads a page that has crashed, and asks before it drops unsaved changes', async () => {
    const { window, dialog, lastMessage } = await launch()
    window.webContents.emit('render-process-gone', {}, { reason: 'oom' })
    await until(() => expect(window.reload).toHaveBeenCalled())
    expect(lastMessage().message).toContain('memory')
    expect(prevented(window.webContents, 'will-prevent-unload')).toBe(false)
    dialog.showMessageBoxSync.mockReturnValue(1)
    expect(prevented(window.webContents, 'will-prevent-unload')).toBe(true)
  })

  test('saves files and downloads whole or not at all, and opens specs', async () => {
    const { page, dialog, startSweep, call, click, window } = await launch()
    const filePath = join(scratchFolder(), 'saved.csv')
    const download = (sweep: number) =>
      page.bridge.saveDownload(
        'rows.csv',
        `/download/episodesFile?input=${JSON.stringify({ sweep, format: 'csv' })}`,
      )
    dialog.showSaveDialog.mockResolvedValue({ canceled: false, filePath })
    expect(await page.bridge.saveFile('a.csv', await new Blob(['name: é']).arrayBuffer())).toBe(true)
    await expect(download(99)).rejects.toThrow(`${filePath} was not saved.`)
    expect(readdirSync(dirname(filePath))).toEqual(['saved.csv'])

    dialog.showOpenDialog.mockResolvedValue({ canceled: false, filePaths: [filePath] })
    click('Open Spec…')
    const spec = { text: 'name: é', folder: dirname(filePath) }
    await until(() => expect(window.webContents.send).toHaveBeenCalledWith('menu', { spec }))

    const sweep = await startSweep('name: short\ngames: { game: poison-pill }')
    await until(async () => expect((await call('listSweeps'))[0].state).toBe('complete'))
    await download(sweep)
    expect(readFileSync(filePath, 'utf8').trim().split('\n')).toHaveLength(1 + 3)
    dialog.showSaveDialog.mockResolvedValue({ canceled: true, filePath: '' })
    expect(await download(sweep)).toBe(false)
  })

  test('starts each file dialog in the folder of the last, while that exists', async () => {
    const { app, page, dialog } = await launch()
    const filePath = join(scratchFolder(), 'figure.svg')
    dialog.showSaveDialog.mockResolvedValue({ canceled: false, filePath })
    dialog.showOpenDialog.mockResolvedValue({ canceled: false, filePaths: [join(filePath, '../gone/data')] })
    const save = () => page.bridge.saveFile('a.csv', new ArrayBuffer(0))
    for (const open of [save, save, page.bridge.pickFolder, save]) await open()
    expect(dialog.showOpenDialog.mock.lastCall![1].defaultPath).toBe(dirname(filePath))
    expect(dialog.showSaveDialog.mock.calls.map(([, options]) => dirname(options.defaultPath))).toEqual([
      app.getPath('home'),
      dirname(filePath),
      app.getPath('home'),
    ])
  })

  test('imports a pack from the disk, and not through the page', async () => {
    const { page, call } = await launch()
    const path = packOf(linesOf(await storeWith({ games: [{ game: 'poison-pill' }], seeds: 2 })))
    const intake = `/intake/importPack?input=${JSON.stringify({ fileName: 'a.parley' })}`
    expect((await page.bridge.sendFile(intake, { path })).status).toBe(200)
    expect(await call('listSweeps')).toMatchObject([{ done: 6 }])
    writeFileSync(path, readFileSync(path).subarray(0, -30))
    expect(await page.bridge.sendFile(intake, { path })).toEqual({
      status: 400,
      json: expect.stringContaining('cut short'),
    })
    await expect(page.bridge.sendFile('/api/about', { path })).rejects.toThrow('/intake/')
  })

  test('keeps the computer awake until its last sweep stops', async () => {
    const { blockers, startSweep, call } = await launch()
    expect(blockers.size).toBe(0)
    const [first, second] = [await startSweep(), await startSweep(LONG.replace('long', 'next'))]
    await call('pauseSweep', { id: first })
    expect([...blockers.values()]).toEqual(['prevent-app-suspension'])
    await call('pauseSweep', { id: second })
    expect(blockers.size).toBe(0)
  })
})

describe('quitting', () => {
  test('closing the window during a sweep asks, and then goes on or pauses', async () => {
    const { window, dialog, startSweep, call, lastMessage, stateAfterExit } = await launch()
    await startSweep()
    dialog.showMessageBox.mockResolvedValueOnce({ response: 1 })
    window.close()
    window.close()
    expect(dialog.showMessageBox).toHaveBeenCalledOnce()
    expect(lastMessage().message).toBe('Pause 1 sweep and quit?')
    expect([(await call('listSweeps'))[0].state, window.isDestroyed()]).toEqual(['running', false])
    window.close()
    expect(await stateAfterExit()).toBe('paused')
  })

  test('a signal pauses without asking', async () => {
    const { startSweep, signal, lastMessage, stateAfterExit } = await launch()
    await startSweep()
    signal('SIGTERM')
    expect([await stateAfterExit(), lastMessage()]).toEqual(['paused', undefined])
  })

  test('a shutdown is held until sweeps are paused', async () => {
    const { startSweep, powerMonitor, lastMessage, stateAfterExit } = await launch()
    await startSweep()
    expect(prevented(powerMonitor, 'shutdown')).toBe(true)
    expect([await stateAfterExit(), lastMessage()]).toEqual(['paused', undefined])
  })

  test('on macOS sweeps outlive the window, which the Dock and the menu bring back', async () => {
    const { app, window, windows, menus, click, startSweep, lastMessage, stateAfterExit } = await launch({
      platform: 'darwin',
    })
    expect(menus()[0].role).toBe('appMenu')
    await startSweep()
    window.close()
    expect([windows, lastMessage(), app.exit.mock.calls]).toEqual([[], undefined, []])
    app.emit('activate')
    windows[0].close()
    click('Compare')
    await until(() => expect(windows[0].webContents.send).toHaveBeenCalledWith('menu', { go: '/compare' }))
    app.quit()
    expect([await stateAfterExit(), lastMessage().type]).toEqual(['paused', 'question'])
  })
})
