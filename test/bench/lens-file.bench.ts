// A lens of the user's own against another commit: `npm run bench lens-file -- --against COMMIT`.
import { writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { targetAgainst } from './against'
import { compareEpisodes, LARGE_GAMES } from './agent-turns'
import type { Measure } from './measure'
import { inScratchFolder } from './process'

export default (): Promise<Measure[]> =>
  inScratchFolder(async (folder) => {
    const [usual, settings] = [process.env.PARLEY_SETTINGS, join(folder, 'settings.json')]
    writeFileSync(
      settings,
      JSON.stringify({ agents: { hope: { lens: resolve('examples/fading-hope.ts') } } }),
    )
    process.env.PARLEY_SETTINGS = settings
    try {
      const spec = { games: [LARGE_GAMES], agents: ['hope'], seeds: 8 }
      return await compareEpisodes('fading-hope.ts, large episode', spec, targetAgainst('ccb5724', 3))
    } finally {
      if (usual === undefined) delete process.env.PARLEY_SETTINGS
      else process.env.PARLEY_SETTINGS = usual
    }
  })
