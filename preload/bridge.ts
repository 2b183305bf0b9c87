/** The few things that a page cannot do. The desktop app offers them as `window.parley`; a browser does not. */
export interface Bridge {
  /** False if the user cancelled. */
  saveFile(name: string, bytes: ArrayBuffer): Promise<boolean>
  /** Streams one of the API's downloads to a file. */
  saveDownload(name: string, path: string): Promise<boolean>
  /** Streams a file on disk to one of the API's intakes. */
  sendFile(path: string, file: File): Promise<{ status: number; json: string }>
  pickFolder(): Promise<string | null>
  /** Empty for a file that is not on disk. */
  pathOf(file: File): string
  onMenu(listener: (command: MenuCommand) => void): void
}

export type MenuCommand = { go: string } | { history: -1 | 1 } | { spec: { text: string; folder: string } }

/** A failure travels as data, since Electron would put the name of its channel before an error's message. */
export type Answer = { value: unknown } | { failure: string }

export type HistoryStep = 'undo' | 'redo'
