// A lens of the user's own, as a JavaScript or TypeScript file and whatever that imports.
import { dirname, resolve } from 'node:path'
import { agentsOf, type AgentSetup, type Lineup } from '../../engine/core/episode'
import { EDITION, type ExternalAgents, type ExternalLens } from '../../engine/core/external'
import type { Parameter, Values } from '../../engine/core/parameter'
import { atField, InputError, inSource } from '../../engine/input/errors'
import { parse } from '../../engine/input/schema'
import { quote } from '../../engine/input/words'
import { declaredParameters } from './declared'
import { Stale } from './faults'
import { SCRIPT } from './lens-imports'
import { loadScript, type Script } from './script-file'
import { nameIn, readSettings, settingsPath, type LensEntry, type Settings } from './settings'
import { within } from './time-limit'

export interface LensFile {
  edition: string
  parameters: Parameter[]
  value(...inputs: unknown[]): unknown
}

const checked = new WeakMap<Script, LensFile>()

export function loadLens({ lens: given, timeout }: LensEntry): LensFile {
  const path = resolve(dirname(settingsPath()), given)
  if (!SCRIPT.test(path))
    throw new InputError('A lens is a .js or .ts file. Add any other as a program.', path)
  const script = loadScript(path, timeout)
  if (!checked.has(script)) {
    inSource(path, () => {
      const { value, parameters } = script.exported
      if (typeof value !== 'function')
        throw new InputError('It must export a function value(game, state, turnsLeft, params).')
      const declared = atField(['parameters'], () => parse(declaredParameters, parameters))
      checked.set(script, {
        edition: script.edition,
        parameters: declared,
        value: value as LensFile['value'],
      })
    })
  }
  return checked.get(script)!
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
    value: (game, state, turnsLeft) => lens.value(game, state, turnsLeft, params),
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
