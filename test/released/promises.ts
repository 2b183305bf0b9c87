// What users may rely on. Each promise observes a build from outside, and gives plain data. The recorder keeps what a
// release gave, and the test looks for all of it in what this build gives. So a list that may grow is given as an
// object, and wording that may improve is left out. A change here must still give all that the records hold.
import { readdirSync, readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { parse as parseCsv } from 'csv-parse/sync'
import { pick } from 'es-toolkit'
import { parse as parseYaml } from 'yaml'
import { SWEEPS } from './files'
import { jsonLines, openWorkspace, type Workspace } from './workspace'

interface Promised {
  title: string
  /** Starts with the store that the release wrote, in place of an empty one. */
  releasedStore?: true
  observe(workspace: Workspace): Promise<unknown>
  /** What is left of the promise towards a release whose models had other keys. */
  acrossModelKeys?(observed: any): unknown
}

const setOf = (names: Iterable<string> | null) =>
  Object.fromEntries([...(names ?? [])].map((name) => [name, true]))

/** Asks about each name in turn, and files the answers by name. */
async function each(names: string[], ask: (name: string) => unknown) {
  const answers: Record<string, unknown> = {}
  for (const name of names) answers[name] = await ask(name)
  return answers
}

const csvRows = (text: string) => parseCsv(text, { columns: true, cast: true })

/** A sweep's rows with their moves, by key. */
async function episodesOf({ rows, call }: Workspace, sweep: string) {
  const episodes = await rows(sweep)
  for (const row of episodes.filter(({ status }) => status === 'done'))
    row.moves = (await call('episode', { key: row.episode })).trunk.moves
  return { keys: episodes.map(({ episode }) => episode), episodes }
}

/** By seed, which no two calls share. Nothing may be added to a request, so each is given as one text. */
const requestsTo = ({ requests }: Workspace['model']) => ({
  count: requests.length,
  bySeed: Object.fromEntries(
    requests.map(({ path, headers, body: { messages, seed, ...rest } }) => [
      seed,
      { path, key: headers.authorization, messages, rest: JSON.stringify(Object.entries(rest).sort()) },
    ]),
  ),
})

/** The greeting, and each episode's messages by its seed. Ids depend on which process had the episode. */
function heardByProgram({ folder, read }: Workspace) {
  const heard: Record<string, unknown[]> = {}
  for (const log of readdirSync(folder).filter((name) => name.startsWith('heard-'))) {
    let messages: unknown[] = []
    for (const message of jsonLines(read(log))) {
      if (['hello', 'start'].includes(message.type)) heard[message.seed ?? 'hello'] = messages = []
      messages.push({ ...message, id: typeof message.id })
    }
  }
  return heard
}

/** A model's replies follow from its episode's key, so under a new key only the row's conditions and columns stay. */
const rowAcrossKeys = (row: any) =>
  row.model_calls > 0
    ? {
        ...pick(row, [
          'agent',
          'game',
          'seed',
          'repeat',
          'status',
          'model',
          'temperature',
          'maxTokens',
          'structured',
        ]),
        columns: setOf(Object.keys(row)),
      }
    : row

const requestsAcrossKeys = ({ bySeed }: any) =>
  setOf(
    Object.values<any>(bySeed).map(
      ({ path, key, rest }) =>
        `${path} ${key} ${JSON.parse(rest).map(([field, value]: any) => (typeof value === 'object' ? field : `${field}=${value}`))}`,
    ),
  )

const sweep = (name: string, title: string): Promised => ({
  title,
  async observe(workspace) {
    await workspace.run(`${name}.yaml`)
    const episodes = await episodesOf(workspace, name)
    return { ...episodes, requests: requestsTo(workspace.model), heard: heardByProgram(workspace) }
  },
  acrossModelKeys: ({ episodes, requests, heard }) => ({
    episodes: episodes.map(rowAcrossKeys),
    requests: requestsAcrossKeys(requests),
    heard,
  }),
})

async function helpOf(workspace: Workspace, command: string[]): Promise<object> {
  const help = await workspace.parley([...command, '--help'].join(' '))
  const section = (heading: string) => new RegExp(`^${heading}:\\n(.+\\n)+`, 'm').exec(help)?.[0] ?? ''
  const names = section('Commands').match(/(?<=^ {2})(?!help\b)[\w-]+/gm) ?? []
  const below = await Promise.all(
    names.map(async (name) => [name, await helpOf(workspace, [...command, name])]),
  )
  return {
    // Each flag with the bracket of its value, since a flag that begins to need one breaks its callers.
    flags: setOf(section('Options').match(/(?<=^ {2}(-\w, )?)--?[\w-]+( [<[])?/gm)),
    commands: Object.fromEntries(below),
  }
}

const API_CALLS =
  `about listSweeps startSweep pauseSweep connectQueue sweepDetails renameSweep setNotes deleteSweep
  listPresets listDrafts createDraft saveDraft deleteDraft entryGames previewSpec planSpec planPreset
  readPaper estimateDraft startDraft draftStatus cancelDraft resultOutline result episodePage reportFile
  episode addBranch extendLine renameBranch deleteBranch savedGames deleteSavedGame startGame openEpisodeFile importSet
  listGames loadGame createGame duplicateGame importGame exportGame renameGame saveGame deleteGame loadGameDraft
  keepGameDraft readGoalTable readSettings saveModel saveAgent removeEntry savePrompt saveCap checkAgent ownAgents
  modelCalls saveEndpoint removeEndpoint testModel`.split(/\s+/)

/** A record and its branches, without the row numbers and the labels, which are the page's own business. */
async function linesOf({ call }: Workspace, key: string) {
  const { trunk, branches } = await call('episode', { key })
  const line = ({ name, fork, moves, handovers = [], pending = null }: any) => ({
    name,
    fork,
    moves,
    handovers,
    pending,
  })
  const { setup, seed, game, over } = trunk
  return { setup, seed, game, over, ...line(trunk), branches: branches.map(line) }
}

const episodeFiles = ({ folder }: Workspace) =>
  readdirSync(folder).filter((name) => name.endsWith('.episode.json'))

/** The stored model calls of a sweep's first episode with a forfeit, which has failed attempts as well. */
async function callsOf({ rows, json }: Workspace, sweep: string) {
  const { episode } = (await rows(sweep)).find(({ forfeits }) => forfeits > 0)
  return json(`replay ${episode} --calls --json`)
}

function faultsInStore(path: string) {
  // The same choice as the product's: the newer binding crashes Node 20.
  const binding = Number(process.versions.napi) >= 10 ? 'better-sqlite3' : 'better-sqlite3-node20'
  const db = new (createRequire(import.meta.url)(binding))(path)
  try {
    return [db.pragma('integrity_check'), db.pragma('foreign_key_check')]
  } finally {
    db.close()
  }
}

export const PROMISES: Record<string, Promised> = {
  commands: {
    title: 'every command and flag is still there',
    observe: (workspace) => helpOf(workspace, []),
  },

  presets: {
    title: 'every preset keeps its name and its spec',
    async observe({ parley, call }) {
      const names = /^Presets: ([^.]+)/m.exec(await parley('run --help'))![1].split(/,\s+/)
      // The climate preset has no spec without its authors' files.
      const specOf = async (preset: string) => parseYaml((await call('createDraft', { preset })).text)
      return each(names, (name) => name === 'paper-climate' || specOf(name))
    },
  },

  exits: {
    title: 'a command exits with 0 on success, 2 for bad input and 1 otherwise, and prints only results',
    observe: ({ attempt }) =>
      each(
        [
          'run tournament.yaml --dry-run',
          'list --no-such-flag',
          'report no-such-sweep',
          'run river.yaml',
          'play poison-pill --agent nobody',
          'solve sea-treaty',
          'run one-model.yaml --workers 1 --max-calls 1',
        ],
        async (line) => {
          const { code, stdout, stderr } = await attempt(line)
          return { code, ...(code === 2 && { stdout, explains: stderr !== '' }) }
        },
      ),
  },

  library: {
    title: 'the library keeps its exports, its types and its results',
    async observe({ build, path }) {
      const engine = await import(pathToFileURL(join(build, 'out/main/engine.js')).href)
      const { gameNames, generateGame, InputError, loadGame, payoffs, play, solve } = engine
      const types = readFileSync(join(build, 'out/types/engine.d.ts'), 'utf8')
      const game = await generateGame({ players: 3, actions: 2, alignment: 'cooperative' }, 1)
      const decisions: unknown[] = []
      const agreeable = (decision: any) => {
        decisions.push(structuredClone(decision))
        const { task, view } = decision
        if (task === 'bargain') return { type: view.theirs ? 'accept' : 'noop' }
        return task === 'answer' ? { accept: true } : { partner: view.you, give: [], ask: [] }
      }
      const result = async (played: Promise<any>) => ({ ...(await played), notices: undefined })
      const refused = await play(game, { agent: () => ({ partner: 'nobody' }) }).catch(
        (error: unknown) => error,
      )
      return {
        exports: setOf(Object.keys(engine)),
        types: setOf(types.match(/(?<=^export (interface|type) )\w+/gm)),
        games: await each(gameNames(), loadGame),
        files: await each(['river.yaml', 'table.csv', 'flat.yaml', 'bicycle.yaml'], (name) =>
          loadGame(path(name)),
        ),
        generated: [game, await generateGame()],
        payoffs: payoffs(loadGame(path('river.yaml')), { Upland: ['open locks'], Delta: ['waive claims'] }),
        solved: await result(solve(game, { rounds: 2, budget: 1, seed: 2 })),
        played: [
          await result(play(game, { agent: { use: 'lower', simulations: 20 }, rules: 'published', seed: 1 })),
          await result(play(game, { agent: 'upper', seats: { P0: agreeable }, rounds: 2, exact: true })),
          await result(play('company_car', { agent: 'boulware', seats: { buyer: 'conceder' }, seed: 3 })),
          await result(
            play('company_car', { agent: 'linear', seats: { seller: agreeable }, params: { rounds: 3 } }),
          ),
          await result(play('redline-negotiate', { agent: 'linear' })),
        ],
        decisions,
        refused: [refused instanceof InputError, Array.isArray(refused.problems)],
      }
    },
  },

  commitment: sweep(
    'commitment',
    'every commitment agent keeps its keys, moves and metrics, under both rule sets',
  ),
  deviation: sweep('deviation', 'deviation and challenge tables keep their keys, moves and metrics'),
  bargaining: sweep(
    'bargaining',
    'every bargaining agent keeps its keys, moves and metrics, in all four games',
  ),
  tournament: sweep('tournament', 'pairs and counterbalanced seatings keep their keys, moves and metrics'),
  ownCommitment: sweep(
    'own-commitment',
    'a model, a program and a lens file are told the same in commitment games, and keep their keys',
  ),
  ownBargaining: sweep(
    'own-bargaining',
    'a model and a program are told the same in bargaining games, and keep their keys',
  ),

  settings: {
    title: 'its settings lose nothing when they are changed, and an overridden prompt keeps its keys',
    async observe({ parley, run, rows, read, model }) {
      await parley('prompts set commitment.rules prompt.txt')
      model.script = () => '{"partner": "Coast", "give": [], "ask": []}'
      await run('one-model.yaml')
      const settings = JSON.parse(read('settings.json').replace(model.url, ''))
      return { settings, rows: await rows('one-model'), requests: requestsTo(model) }
    },
    acrossModelKeys: ({ settings, rows, requests }) => ({
      settings,
      rows: rows.map(rowAcrossKeys),
      systemMessages: setOf(Object.values<any>(requests.bySeed).map(({ messages }) => messages[0].content)),
    }),
  },

  oneGame: {
    title: 'generate, play and solve print the same JSON',
    observe: ({ json }) =>
      each(
        [
          'generate --players 4 --actions 3 --goals 6 --alignment cooperative --payoffs positive --all-or-nothing 0.5 --factors 3 --zipf 2 --poison-pill --seed 5',
          'play generated.json --agent upper --simulations 9 --rules published --rounds 2 --budget 1 --seed 3 --json',
          'solve table.csv --json',
          'play flat.yaml --agent boulware --params {"rounds":4} --seed 2 --json',
          'play redline-negotiate --agent conceder --json',
          'play company_car --script script.yaml --json',
        ],
        json,
      ),
  },

  episodeFiles: {
    title: 'its episode files open whole: finished, unfinished, handed over and with forfeits',
    observe: (workspace) => each(episodeFiles(workspace), (name) => workspace.json(`replay ${name} --json`)),
  },

  savedSpec: {
    title: 'a spec that it saved plays the same episodes',
    async observe({ run, rows }) {
      await run('saved-spec.yaml')
      return (await rows('tournament')).map(({ episode, payoffs }) => [episode, payoffs])
    },
  },

  packs: {
    title: 'its packs import whole, with their model calls',
    observe: (workspace) =>
      each(['own-commitment', 'own-bargaining'], async (name) => {
        await workspace.parley(`import ${name}.parley`)
        return { ...(await episodesOf(workspace, name)), calls: await callsOf(workspace, name) }
      }),
  },

  store: {
    title: 'its store opens with every sweep, episode, imported set and model call',
    releasedStore: true,
    async observe(workspace) {
      const { json, path } = workspace
      const sweeps = await json('list --json')
      return {
        sweeps,
        episodes: await each(
          sweeps.map(({ name }: any) => name),
          (name) => episodesOf(workspace, name),
        ),
        calls: await each(['own-commitment', 'own-bargaining'], (name) => callsOf(workspace, name)),
        faults: faultsInStore(path('released.db')),
      }
    },
  },

  savedWork: {
    title: 'its store opens with its saved games, pending offer, branches, library and drafts',
    releasedStore: true,
    async observe(workspace) {
      const { call, read, rows } = workspace
      const imported = [...(await rows('commitment-set')), ...(await rows('bargaining-set'))]
      const keys = [...episodeFiles(workspace).map((name) => JSON.parse(read(name))), ...imported].map(
        ({ episode }) => episode,
      )
      return {
        lines: await each(keys, (key) => linesOf(workspace, key)),
        saved: (await call('savedGames')).map(({ key, label, over }: any) => ({ key, label, over })),
        library: await each(['River', 'Flat'], async (name) => (await call('loadGame', { name })).file),
        gameDraft: await call('loadGameDraft', { name: 'River' }),
        drafts: (await call('listDrafts')).map(({ text }: any) => text),
      }
    },
  },

  resuming: {
    title: 'its sweeps verify, and resume without playing an episode or making a call twice',
    releasedStore: true,
    async observe(workspace) {
      const { attempt, run, parley, model } = workspace
      const timed = () => parley('export commitment --timing')
      const before = await timed()
      for (const name of ['commitment', 'own-bargaining', 'capped --play-again']) await run(name)
      return {
        untouched: before === (await timed()),
        sweeps: await workspace.json('list --json'),
        capped: await workspace.rows('capped'),
        requests: requestsTo(model),
        heard: Object.keys(heardByProgram(workspace)).filter((seed) => seed !== 'hello'),
        verified: await each(SWEEPS, async (name) => (await attempt(`verify ${name} --sample 10`)).code),
      }
    },
    // `earlier-reader.test.ts` has what becomes of the sweep that was stopped halfway.
    acrossModelKeys: ({ untouched, sweeps, heard, verified }) => ({
      untouched,
      sweeps: sweeps.filter(({ name }: any) => name !== 'capped'),
      heard,
      verified,
    }),
  },

  reports: {
    title: 'export and every view of report keep their columns and figures, in CSV and JSON',
    releasedStore: true,
    observe: async ({ parley, json }) => ({
      exports: await each(['deviation', 'own-bargaining'], async (name) =>
        csvRows(await parley(`export ${name}`)),
      ),
      reports: await each(
        [
          'commitment',
          'commitment --metric welfare --by agent,rules --where game=generated',
          'deviation --view deviation',
          'tournament --view leaderboard',
          'tournament --view matrix',
          'tournament --view bias',
        ],
        async (asked) => ({
          csv: csvRows(await parley(`report ${asked} --format csv`)),
          json: { ...(await json(`report ${asked} --format json`)), notes: undefined },
        }),
      ),
    }),
  },

  page: {
    title: "the page's calls still answer, and it can compare, start a game, play on and branch",
    releasedStore: true,
    async observe(workspace) {
      const { call } = workspace
      // No call takes a list, so each refuses it and does nothing.
      const statusOf = (name: string) => call(name, []).catch((error) => error.status)
      const statuses = await each([...API_CALLS, 'noSuchCall'], statusOf)

      const { views, metrics, axes } = await call('resultOutline', { sweeps: [1] })
      const outline = setOf([...views, ...[...metrics, ...axes].map(({ name }) => name)])
      const question = { view: 'means', metric: 'welfare', by: ['rules'], filters: {} }
      const { points } = await call('result', { sweeps: [1], question })

      const lineup = { agent: { use: 'person' } }
      const key = await call('startGame', { name: 'River', settings: {}, lineup, seed: 0 })
      const line = (...moves: unknown[]) => ({ moves, handovers: [], pending: null })
      await call('extendLine', { key, branch: null, line: line([1, 1, 0, 3]) })
      const branch = await call('addBranch', { key, name: 'Refused', fork: 0, line: line([1, 0, 0, 3]) })
      await call('extendLine', { key, branch, line: line([1, 0, 0, 3], 1) })
      return { statuses, outline, points, started: await linesOf(workspace, key) }
    },
  },
}

/** What `build` gives for a promise, working on the files that `release` wrote. */
export async function observe(promise: string, build: string, release: string): Promise<unknown> {
  const { releasedStore, observe } = PROMISES[promise]
  const workspace = await openWorkspace(build, release, releasedStore && 'released.db')
  try {
    return JSON.parse(JSON.stringify(await observe(workspace)))
  } finally {
    await workspace.close()
  }
}
