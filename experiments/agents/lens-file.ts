// A lens of the user's own, as a JavaScript or TypeScript file and whatever that imports.
import { createRequire } from 'node:module'
import { dirname, resolve } from 'node:path'
import { agentsOf, type AgentSetup, type Lineup } from '../../engine/core/episode'
import { EDITION, type ExternalAgents, type ExternalLens } from '../../engine/core/external'
import type { Parameter, Values } from '../../engine/core/parameter'
import { atField, InputError, inSource, messageOf } from '../../engine/input/errors'
import { parse } from '../../engine/input/schema'
import { quote, shorten } from '../../engine/input/words'
import { readText } from '../formats/document'
import { digest } from '../formats/keys'
import { declaredParameters } from './declared'
import { Stale } from './faults'
import { importsOf, loaderFor, SCRIPT } from './lens-imports'
import { nameIn, readSettings, settingsPath, type LensEntry, type Settings } from './settings'
import { within } from './time-limit'

export const EDITION_LENGTH = 8

export interface LensFile {
  edition: string
  parameters: Parameter[]
  value(...inputs: unknown[]): unknown
}

const loaded = new Map<string, LensFile>()

function evaluate(source: string, filename: string, timeout: number): Record<string, unknown> {
  try {
    const loader = loaderFor(filename)
    const run = (): unknown => loader.evalModule(source, { filename, async: false, forceTranspile: true })
    return Object(within(timeout, run, `It was still running after ${timeout} s.`)) as Record<string, unknown>
  } catch (error) {
    throw new InputError(`It cannot be loaded. ${shorten(messageOf(error).replace(/\s+/g, ' '), 400)}`)
  }
}

/** The text that is hashed is the text that runs. */
export function loadLens({ lens: given, timeout }: LensEntry): LensFile {
  const path = resolve(dirname(settingsPath()), given)
  if (!SCRIPT.test(path))
    throw new InputError('A lens is a .js or .ts file. Add any other as a program.', path)
  const source = readText(path).replaceAll('\r\n', '\n')
  const imports = importsOf(path, source)
  const edition = digest([source, ...imports.values()].join('\0'), EDITION_LENGTH)
  // Two files with one text can still read different data from beside them.
  const key = edition + path
  if (!loaded.has(key)) {
    // Node itself loads JSON and CommonJS files, and would keep them as they were before an edit.
    for (const imported of imports.keys()) delete createRequire(path).cache[resolve(imported)]
    inSource(path, () => {
      const { value, parameters } = evaluate(source, path, timeout)
      if (typeof value !== 'function')
        throw new InputError('It must export a function value(game, state, turnsLeft, params).')
      const declared = atField(['parameters'], () => parse(declaredParameters, parameters))
      loaded.set(key, { edition, parameters: declared, value: value as LensFile['value'] })
    })
  }
  return loaded.get(key)!
}

export const valuesFor = (parameters: readonly Parameter[], { settings }: AgentSetup): Values =>
  Object.fromEntries(parameters.map(({ name }) => [name, settings[name]]))

export function lensOf({ agents }: Settings, agent: AgentSetup): ExternalLens {
  const entry = agents[nameIn(agents, agent.use, 'agent')]
  const lens = 'lens' in entry && loadLens(entry)
  if (!lens || lens.edition !== agent.settings[EDITION]) throw new Stale(`The file of ${quote(agent.use)}`)
  const params = Object.freeze(valuesFor(lens.parameters, agent))
  const overdue = `The lens took over ${entry.timeout} s for one move. Look for an endless loop, or give it a longer timeout.`
  return {
    value: (...inputs) => lens.value(...inputs, params),
    inTime: (work) => within(entry.timeout, work, overdue),
  }
}

/** For episodes whose only external agents are lenses. Their files are loaded at once, and not on the clock. */
export function lensFilesOf(lineup: Lineup): ExternalAgents {
  const settings = readSettings()
  const lenses = new Map(
    agentsOf(lineup).flatMap((agent) => (agent.outside ? [[agent, lensOf(settings, agent)] as const] : [])),
  )
  return {
    lens: (agent) => lenses.get(agent)!,
    respondent: ({ use }) => {
      throw new Error(`${quote(use)} cannot be reached from a worker.`)
    },
  }
}
