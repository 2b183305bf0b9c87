// The profile is Chromium's folder of caches and window preferences, which a user may delete to reset the app.
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { app } from 'electron'

const PREFERENCES = 'Local Storage'

/**
 * Electron's own choice is a folder "Parley". Where case does not count, that is the "parley" which holds the store
 * on macOS, and the settings on Windows. Must be called before anything uses the profile.
 */
export function placeProfile(): void {
  if (app.commandLine.hasSwitch('user-data-dir')) return
  const [shared, own] = [app.getName(), 'Parley Window'].map((name) => join(app.getPath('appData'), name))
  mkdirSync(own, { recursive: true })
  app.setPath('userData', own)
  try {
    if (!existsSync(join(own, PREFERENCES))) renameSync(join(shared, PREFERENCES), join(own, PREFERENCES))
  } catch {
    // No window has left its preferences there.
  }
}

const folderNote = (): string => join(app.getPath('userData'), 'last-folder.txt')

/** Where a file dialog starts. Electron would start every one in Downloads. */
export function lastFolder(): string {
  const folder = existsSync(folderNote()) && readFileSync(folderNote(), 'utf8')
  return folder && existsSync(folder) ? folder : app.getPath('home')
}

export function rememberFolder(folder: string): void {
  try {
    writeFileSync(folderNote(), folder)
  } catch {
    // A full disk here must not stop a file from being saved to another.
  }
}
