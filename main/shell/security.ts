// Electron's security checklist, apart from the content security policy, which the workbench sends itself.
import { app, protocol, session, type WebPreferences } from 'electron'
import type { Workbench } from '../api/workbench'
import { builtFile } from '../scripts'
import { isOurs, SCHEME } from './origin'

export const WEB_PREFERENCES: WebPreferences = {
  preload: builtFile('../preload/index.cjs'),
  sandbox: true,
  contextIsolation: true,
  nodeIntegration: false,
  webviewTag: false,
  // It would download dictionaries.
  spellcheck: false,
}

/** Must be called before the app is ready. */
export function lockDown(): void {
  // Asked for after --no-sandbox has taken effect, as it must for root, it leaves the page unable to start.
  if (!app.commandLine.hasSwitch('no-sandbox')) app.enableSandbox()
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, supportFetchAPI: true } },
  ])
  app.on('web-contents-created', (_, contents) => {
    contents.on('will-navigate', (event) => event.preventDefault())
    contents.on('will-attach-webview', (event) => event.preventDefault())
    contents.setWindowOpenHandler(() => ({ action: 'deny' }))
  })
}

export function mount(workbench: Workbench): void {
  // Copy buttons need this one.
  const allowed = (permission: string, url: string): boolean =>
    permission === 'clipboard-sanitized-write' && isOurs(url)
  session.defaultSession.setPermissionRequestHandler((_, permission, reply, { requestingUrl }) =>
    reply(allowed(permission, requestingUrl)),
  )
  session.defaultSession.setPermissionCheckHandler((_, permission, origin) => allowed(permission, origin))
  protocol.handle(SCHEME, (request) => {
    // Absent where the app itself asks, as when it loads the window.
    const { initiatorOrigin } = request as Request & { initiatorOrigin?: string }
    const trusted = isOurs(request.url) && (initiatorOrigin === undefined || isOurs(initiatorOrigin))
    return trusted ? workbench.fetch(request) : new Response(null, { status: 403 })
  })
}
