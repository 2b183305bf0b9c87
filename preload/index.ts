import { contextBridge, ipcRenderer, webUtils } from 'electron'
import type { Answer, Bridge, HistoryStep, MenuCommand } from './bridge'
import { stepHistory } from './history'

async function ask<Value>(channel: string, ...inputs: unknown[]): Promise<Value> {
  const answer = (await ipcRenderer.invoke(channel, ...inputs)) as Answer
  if ('failure' in answer) throw new Error(answer.failure)
  return answer.value as Value
}

const bridge: Bridge = {
  saveFile: (name, bytes) => ask('saveFile', name, bytes),
  saveDownload: (name, path) => ask('saveDownload', name, path),
  // The page cannot name a path, but only hand over a file that the user gave it.
  sendFile: (path, file) => ask('sendFile', path, webUtils.getPathForFile(file)),
  pickFolder: () => ask('pickFolder'),
  pathOf: (file) => webUtils.getPathForFile(file),
  // The event is kept from the page, since it would hand over `ipcRenderer` itself.
  onMenu: (listener) => void ipcRenderer.on('menu', (_, command: MenuCommand) => listener(command)),
}

contextBridge.exposeInMainWorld('parley', bridge)
ipcRenderer.on('history', (_, step: HistoryStep) => stepHistory(step, process.platform === 'darwin'))
