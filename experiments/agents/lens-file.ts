// A lens of the user's own, as one JavaScript or TypeScript file.
import { createRequire } from 'node:module'
import { dirname, resolve } from 'node:path'
import type { createJiti } from 'jiti'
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
  const jiti = createRequire(import.meta.url)('jiti') as { createJiti: typeof createJiti }
  try {
    const loader = jiti.createJiti(filename, { fsCache: false, moduleCache: false })
    // The transpiler is slow to load, which must not count against the lens.
    loader.transform({ source: '', filename })
    const run = (): unknown => loader.evalModule(source, { filename, async: false, forceTranspile: true })
    return Object(within(timeout, run, `It was still running after ${timeout} s.`)) as Record<string, unknown>
  } catch (error) {
    throw new InputError(`It cannot be loaded. ${shorten(messageOf(error).replace(/\s+/g, ' '), 400)}`)
  }
}

/** The text that is hashed is the text that runs. */
export function loadLens({ lens: given, timeout }: LensEntry): LensFile {
  const path = resolve(dirname(settingsPath()), given)
  if (!/\.[cm]?[jt]s$/i.test(path))
    throw new InputError('A lens is a .js or .ts file. Add any other as a program.', path)
  const source = readText(path).replaceAll('\r\n', '\n')
  const edition = digest(source, EDITION_LENGTH)
  if (!loaded.has(edition)) {
    inSource(path, () => {
      const { value, parameters } = evaluate(source, path, timeout)
      if (typeof value !== 'function')
        throw new InputError('It must export a function value(game, state, turnsLeft, params).')
      const declared = atField(['parameters'], () => parse(declaredParameters, parameters))
      loaded.set(edition, { edition, parameters: declared, value: value as LensFile['value'] })
    })
  }
  return loaded.get(edition)!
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
