import { createReadStream } from 'node:fs'
import { basename, dirname, extname, join } from 'node:path'
import { Readable } from 'node:stream'
import type { ReadableStream } from 'node:stream/web'
import { app, BrowserWindow, dialog, ipcMain, type OpenDialogOptions } from 'electron'
import { z } from 'zod'
import { messageOf } from '../../engine/input/errors'
import { readText } from '../../experiments/formats/document'
import type { Answer, MenuCommand } from '../../preload/bridge'
import type { Failure } from '../api/types'
import type { Workbench } from '../api/workbench'
import { writeWhole, type Content } from '../whole-file'
import { isOurs, ORIGIN } from './origin'
import { lastFolder, rememberFolder } from './profile'

async function save(
  window: BrowserWindow,
  name: string,
  content: () => Content | Promise<Content>,
): Promise<boolean> {
  const extension = extname(name).slice(1)
  const filters = extension ? [{ name: extension.toUpperCase(), extensions: [extension] }] : []
  const { canceled, filePath } = await dialog.showSaveDialog(window, {
    defaultPath: join(lastFolder(), basename(name)),
    filters,
  })
  if (canceled || !filePath) return false
  rememberFolder(dirname(filePath))
  try {
    await writeWhole(filePath, await content())
  } catch (cause) {
    const reason = messageOf(cause).replace(/, \w+ '.*$/s, '')
    throw new Error(`${filePath} was not saved. ${reason}`, { cause })
  }
  return true
}

async function pick(window: BrowserWindow, options: OpenDialogOptions): Promise<string | null> {
  const { canceled, filePaths } = await dialog.showOpenDialog(window, {
    ...options,
    defaultPath: lastFolder(),
  })
  if (canceled) return null
  rememberFolder(dirname(filePaths[0]))
  return filePaths[0]
}

function answer<Inputs extends unknown[]>(
  channel: string,
  inputs: z.ZodType<Inputs>,
  handle: (window: BrowserWindow, ...inputs: Inputs) => Promise<unknown>,
): void {
  ipcMain.handle(channel, async (event, ...given: unknown[]): Promise<Answer> => {
    const window = BrowserWindow.fromWebContents(event.sender)
    if (!window || !isOurs(event.senderFrame?.url)) throw new Error('Refused.')
    return handle(window, ...inputs.parse(given)).then(
      (value) => ({ value }),
      (error: unknown) => ({ failure: messageOf(error) }),
    )
  })
}

export function offerDialogs(workbench: Workbench): void {
  answer('saveFile', z.tuple([z.string(), z.instanceof(ArrayBuffer)]), (window, name, bytes) =>
    save(window, name, () => new Uint8Array(bytes)),
  )
  answer('saveDownload', z.tuple([z.string(), z.string().startsWith('/download/')]), (window, name, path) =>
    save(window, name, async () => {
      const response = await workbench.fetch(new Request(ORIGIN + path))
      if (!response.ok) throw new Error(((await response.json()) as Failure).message)
      return response.body as ReadableStream<Uint8Array>
    }),
  )
  // Electron would read a file that the page posts into memory, whole, before the workbench saw any of it.
  answer('sendFile', z.tuple([z.string().startsWith('/intake/'), z.string()]), async (_, path, file) => {
    const body = Readable.toWeb(createReadStream(file))
    const request = new Request(ORIGIN + path, { method: 'POST', body, duplex: 'half' } as RequestInit)
    const response = await workbench.fetch(request)
    return { status: response.status, json: await response.text() }
  })
  answer('pickFolder', z.tuple([]), (window) => pick(window, { properties: ['openDirectory'] }))
}

/** A page may open a file dialog only on a click or a key, so the menu opens its own. */
export async function pickSpec(window: BrowserWindow): Promise<MenuCommand | null> {
  const filters = [{ name: 'Sweep specs', extensions: ['yaml', 'yml', 'json'] }]
  const path = await pick(window, { properties: ['openFile'], filters })
  try {
    return path === null ? null : { spec: { text: readText(path), folder: dirname(path) } }
  } catch (error) {
    dialog.showErrorBox('The spec cannot be opened', messageOf(error))
    return null
  }
}

/** The exit code lets `npm start` serve the workbench to a browser instead. */
export function cannotStart(error: unknown): void {
  console.error(messageOf(error))
  if (app.isPackaged) dialog.showErrorBox('Parley cannot start', messageOf(error))
  app.exit(1)
}
