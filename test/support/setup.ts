// Runs for every test file, also where the files share their other modules.
import { afterAll, vi } from 'vitest'
import { removeScratchFolders } from './folder'

afterAll(() => {
  removeScratchFolders()
  vi.unstubAllEnvs()
})
