// The desktop app: one window on the workbench, which is mounted on app:// so that no port is opened.
import { resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { app, dialog } from 'electron'
import { defaultStorePath } from '../../experiments/store/database'
import { openWorkbench } from '../api/workbench'
import { cannotStart, offerDialogs } from './dialogs'
import { adoptUserEnvironment } from './environment'
import { setMenu } from './menu'
import { placeProfile } from './profile'
import { guardQuitting } from './quitting'
import { lockDown, mount } from './security'
import { keepAwake } from './sleep'
import { showWindow } from './window'

/** What a second launch tells the first. */
interface Launch {
  db?: string
}

function readLaunch(): Launch {
  // Not strict, since Chromium's own switches are among the arguments.
  const { db } = parseArgs({
    args: process.argv.slice(1),
    options: { db: { type: 'string' } },
    strict: false,
  }).values
  return typeof db === 'string' && db ? { db: resolve(db) } : {}
}

const storeOf = ({ db }: Launch): string => db ?? defaultStorePath()

async function start(launch: Launch): Promise<void> {
  await adoptUserEnvironment()
  const workbench = openWorkbench(storeOf(launch), keepAwake)
  mount(workbench)
  offerDialogs(workbench)
  guardQuitting(workbench)
  setMenu()
  app.on('activate', () => void showWindow())
  await showWindow()
}

async function answerSecondLaunch(first: Launch, second: Launch): Promise<void> {
  const window = await showWindow()
  if (storeOf(second) === storeOf(first)) return
  await dialog.showMessageBox(window, {
    type: 'info',
    message: 'Parley is already open on another store.',
    detail:
      `This window shows ${storeOf(first)}.\n\n` +
      `To open ${storeOf(second)}, quit Parley first, or use "parley serve --db" beside it.`,
  })
}

const launch = readLaunch()
placeProfile()
lockDown()
if (app.requestSingleInstanceLock(launch)) {
  // Awaiting this at the top level would deadlock an ES module entry.
  const started = app.whenReady().then(() => start(launch))
  started.catch(cannotStart)
  app.on('second-instance', (_event, _argv, _folder, second) => {
    started.then(() => answerSecondLaunch(launch, second ?? {})).catch(() => {})
  })
} else app.quit()
