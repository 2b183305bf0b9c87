import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { onTestFinished, vi } from 'vitest'
import { scratchFolder } from './folder'
import { scriptedServer } from './scripted-server'

/** Gives this test, and the processes that it starts, a settings file of their own. */
export function useSettings(settings: object = {}) {
  const path = join(scratchFolder(), 'settings.json')
  writeFileSync(path, JSON.stringify(settings))
  vi.stubEnv('PARLEY_SETTINGS', path)
  onTestFinished(() => void vi.unstubAllEnvs())
  return path
}

export const KEY = 'sk-live-0123456789/abcdef'

/** The model "puppet", on a server that lasts as long as the test. */
export async function useModel(
  script: Parameters<typeof scriptedServer>[0],
  { concurrency = 4, ...more }: any = {},
) {
  const server = await scriptedServer(script)
  onTestFinished(() => server.close())
  useSettings({
    endpoints: { local: { url: server.url, keyVariable: 'SCRIPTED_KEY', concurrency } },
    models: { puppet: { id: 'script-1', endpoint: 'local' } },
    ...more,
  })
  vi.stubEnv('SCRIPTED_KEY', KEY)
  return server
}
