// Has a release write one file of each kind, for later versions to open.
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { parse } from 'yaml'
import { refusal } from '../support/scripted-server'
import { puppet } from './puppet'
import { SERVER, type Workspace } from './workspace'

/** Each has a spec of its name among the inputs. */
export const SWEEPS = [
  'commitment',
  'deviation',
  'bargaining',
  'tournament',
  'own-commitment',
  'own-bargaining',
]

const person = { use: 'person' }

async function writeSettings({ parley, model }: Workspace) {
  await parley(
    `endpoints add local ${model.url} --key-variable SCRIPTED_KEY --concurrency 1 --known-as scripted`,
  )
  await parley('models add puppet script-1 --endpoint local')
  await parley('models cap --calls 5000 --tokens 9000000')
  await parley('agents add scribe --timeout 60 -- node program.mjs')
  await parley('agents add hopeful --lens lens.ts')
  await parley('prompts set drafting.rules prompt.txt')
}

/** Besides whole sweeps: one that its cap on calls stopped in mid-episode, and one whose episodes failed. */
async function runSweeps({ run, attempt, call, model }: Workspace) {
  for (const name of SWEEPS) await run(`${name}.yaml`)
  await attempt('run one-model.yaml --name capped --workers 1 --max-calls 4')
  model.script = () => refusal(400, 'The prompt is too long.')
  await attempt('run one-model.yaml --name failed --workers 1 --seeds [9]')
  model.script = puppet
  await call('setNotes', { id: 1, notes: 'For figure 2.' })
}

/** Adds library games, drafts, saved games and branches. Gives the keys to write as episode files, by file name. */
async function playByHand({ call, read, rows }: Workspace) {
  await call('createGame', { name: 'River', file: parse(read('river.yaml')) })
  await call('createGame', { name: 'Flat', file: parse(read('flat.yaml')) })
  await call('keepGameDraft', { name: 'River', draft: '{"name": "half typed"}' })
  await call('createDraft', { text: 'name: half typed\ngames: [', folder: '.' })

  const keys: Record<string, string> = {}
  const save = async (name: string, settings: object, seed: number, line: object) => {
    const key = await call('startGame', { name, settings, lineup: { agent: person }, seed })
    await call('extendLine', { key, branch: null, line: { handovers: [], pending: null, ...line } })
    return key
  }
  // A commitment turn is stored as [partner, accepted, …actions], and a pass as the proposer alone.
  const [deal, offer] = [[1, 1, 0, 3], { partner: 2, actions: [5] }]
  keys['commitment-unfinished'] = await save('River', { rounds: 1 }, 0, { moves: [deal], pending: offer })

  for (const [family, game, agent] of [
    ['commitment', 'River treaty', 'lower'],
    ['bargaining', 'company_car', 'boulware'],
  ]) {
    const { episode: key } = (await rows(family)).find((row) => row.game === game && row.agent === agent)
    const { moves, setup } = (await call('episode', { key })).trunk
    const handovers = [{ after: 2, agent: setup.agent }]
    const line = { moves: moves.slice(0, 3), handovers: [{ after: 2, agent: person }], pending: null }
    await call('addBranch', { key, name: 'What if', fork: 2, line })

    const name = family === 'commitment' ? 'River' : game
    const handed = await save(name, setup.settings, family === 'commitment' ? 0 : 1, { moves, handovers })
    await call('addBranch', { key: handed, name: 'By hand', fork: 2, line })
    Object.assign(keys, { [`${family}-finished`]: key, [`${family}-handed-over`]: handed })
    keys[`${family}-unfinished`] ??= await save(name, {}, 1, { moves: moves.slice(0, 3) })

    const { episode } = (await rows(`own-${family}`)).find((row) => row.forfeits > 0)
    keys[`${family}-forfeit`] = episode
  }
  return keys
}

export async function writeFiles(workspace: Workspace, release: string) {
  const { parley, call, path, read, write, folder, model } = workspace
  const keep = (name: string, content: string | Uint8Array) => writeFileSync(join(release, name), content)
  await writeSettings(workspace)
  await runSweeps(workspace)

  for (const [name, key] of Object.entries(await playByHand(workspace))) {
    write(`${name}.json`, JSON.stringify(await workspace.json(`replay ${key} --json`)))
    keep(`${name}.episode.json`, read(`${name}.json`))
  }
  for (const family of ['commitment', 'bargaining']) {
    await parley(`import ${family}-finished.json ${family}-handed-over.json --name ${family}-set`)
    await parley(`pack own-${family}`)
    keep(`own-${family}.parley`, readFileSync(path(`own-${family}.parley`)))
  }
  const { origin, token } = await workspace.serve()
  const { id } = (await call('listSweeps')).find(({ name }: any) => name === 'tournament')
  const spec = await fetch(`${origin}/download/specFile?input={"id":${id}}`, {
    headers: { Authorization: `Bearer ${token}` },
  })
  keep('saved-spec.yaml', await spec.text())
  keep('generated.json', await parley('generate --players 3 --actions 2 --goals 5 --seed 2'))

  const settings = JSON.parse(read('settings.json').replace(model.url, SERVER))
  settings.agents.scribe.folder = '.'
  settings.agents.hopeful.lens = 'lens.ts'
  keep('settings.json', `${JSON.stringify(settings, null, 2)}\n`)

  await workspace.stopServing()
  const store = readFileSync(path('new.db'))
  if (store.includes(folder)) throw new Error('The store names the folder that it was written in.')
  keep('store.db.gz', gzipSync(store, { level: 9 }))
}
