import { contextBridge, ipcRenderer, webUtils } from 'electron'
import type { Bridge, MenuCommand } from './bridge'

const bridge: Bridge = {
  saveFile: (name, bytes) => ipcRenderer.invoke('saveFile', name, bytes),
  saveDownload: (name, path) => ipcRenderer.invoke('saveDownload', name, path),
  pickFolder: () => ipcRenderer.invoke('pickFolder'),
  pathOf: (file) => webUtils.getPathForFile(file),
  // The event is kept from the page, since it would hand over `ipcRenderer` itself.
  onMenu: (listener) => void ipcRenderer.on('menu', (_, command: MenuCommand) => listener(command)),
}

contextBridge.exposeInMainWorld('parley', bridge)
