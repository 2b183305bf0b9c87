// The user's models, lenses and programs, as agents that a spec can name.
import type { AgentSetup } from '../../engine/core/episode'
import { EDITION, isModel, lensParameters } from '../../engine/core/external'
import { withAgents, type AgentKind, type Family } from '../../engine/core/family'
import { modelParameters, promptsFor } from '../../engine/core/model-options'
import { MODEL_PREFIX, MODEL_VERSION } from '../../engine/core/models'
import { familyNamed, FIRST_FAMILIES } from '../../engine/games'
import { InputError } from '../../engine/input/errors'
import { sum } from '../../engine/input/numbers'
import { foldCase, quote } from '../../engine/input/words'
import { digest } from '../formats/keys'
import { namesTakenBy } from './declared'
import { environmentEntry, findModel, serverOf } from './endpoints'
import { loadLens } from './lens-file'
import { declarationOf, undeclaredProtocol } from './program'
import { EDITION_LENGTH } from './script-file'
import { DEFAULT_CONCURRENCY, readSettings, spelling, type Settings } from './settings'

/** Of the protocol that programs and lens files are written against. */
const VERSION = 1

/** An agent that the caller's own code plays, such as a function. */
export const programKind = (name: string): AgentKind => ({
  ...{ name, label: name, help: '', version: VERSION, parameters: [] },
  deterministic: () => false,
  outside: { kind: 'program' },
})

/** The texts that a model's setup holds, as the user has worded them. */
export function heldPrompts(family: Family, { prompts }: Settings): Record<string, string> {
  const held = promptsFor(family.spec).filter(({ name, omitDefault }) => !omitDefault || name in prompts)
  return Object.fromEntries(held.map(({ name, text }) => [name, prompts[name] ?? text]))
}

function modelKind(family: Family, settings: Settings, name: string): AgentKind {
  const [{ id }, server] = [findModel(settings, name), serverOf(settings, name)]
  const prompts = heldPrompts(family, settings)
  const edition = digest(JSON.stringify([id, server, prompts, MODEL_VERSION]), EDITION_LENGTH)
  return {
    ...{ name, label: name, help: `The language model ${id}.`, version: MODEL_VERSION },
    parameters: modelParameters(promptsFor(family.spec)),
    deterministic: () => false,
    outside: { kind: 'model', prompts },
    fixed: { model: id, server, [EDITION]: edition },
  }
}

/** Loads a lens, or starts a program, to learn what it is today. Throws if it cannot play this family's games. */
export function ownKind(family: Family, settings: Settings, name: string): AgentKind {
  if (!Object.hasOwn(settings.agents, name)) return modelKind(family, settings, name)
  const entry = settings.agents[name]
  const named = { name, label: name, version: VERSION }
  if ('lens' in entry) {
    const search = lensParameters(family.spec.agents)
    if (!search)
      throw new InputError(`${quote(name)} is a lens, and ${family.spec.name} games have none. Leave it out.`)
    const { edition, parameters } = loadLens(entry)
    return {
      ...named,
      help: 'Your lens, with the built-in search.',
      parameters: [...parameters, ...search],
      deterministic: ({ partner }) => partner !== 'random',
      outside: { kind: 'lens' },
      fixed: { [EDITION]: edition },
    }
  }
  const declaration = declarationOf(name, entry)
  const { version, families, deterministic, parameters } = declaration
  if (families && !families.includes(family.spec.name))
    throw new InputError(
      `${quote(name)} declares that it does not play ${family.spec.name} games. Leave it out.`,
    )
  const taken = namesTakenBy(family)
  const clash = parameters.find((parameter) => taken.includes(foldCase(parameter.name)))
  if (clash)
    throw new InputError(
      `${quote(name)} has a parameter ${quote(clash.name)}, and ${family.spec.name} games use that name. Rename the parameter.`,
    )
  return {
    ...named,
    help: `Your program, at version ${version}.`,
    parameters,
    deterministic: () => deterministic,
    protocolRefusal: (given) => undeclaredProtocol(name, declaration, family.spec, given),
    outside: { kind: 'program' },
    fixed: { [EDITION]: version },
  }
}

export const ownNames = ({ models, agents }: Settings): string[] => [
  ...Object.keys(models),
  ...Object.keys(agents),
]

const has = (family: Family, name: string): boolean =>
  family.spec.agents.some((kind) => foldCase(kind.name) === foldCase(name))

function ownName(settings: Settings, typed: string): string | undefined {
  if (!foldCase(typed).startsWith(MODEL_PREFIX))
    return spelling(settings.models, typed) ?? spelling(settings.agents, typed)
  return MODEL_PREFIX + typed.trim().slice(MODEL_PREFIX.length).trim()
}

/** A later family's agents can have names that the user's had first. Neither may pass for the other. */
function refuseNamesakes(family: Family, named: readonly string[]): void {
  const isFree = (name: string): boolean => !FIRST_FAMILIES.some((first) => has(first, name))
  const namesake = named.find(
    (name) => has(familyNamed(family.spec.name), name) && isFree(name) && ownName(readSettings(), name),
  )
  if (namesake !== undefined)
    throw new InputError(
      `${quote(namesake)} is both a built-in agent of ${family.spec.name} games and one of your own. Add yours again under another name, and remove this one.`,
    )
}

/**
 * The family with those of the user's agents that are named. The settings are read only for a name that may be theirs.
 * With `orModel`, a name that they lack too is a model at the environment's endpoint, if there is one.
 */
export function withOwnAgents(family: Family, named: readonly string[], { orModel = false } = {}): Family {
  refuseNamesakes(family, named)
  const unknown = named.filter((name) => !has(family, name))
  if (unknown.length === 0) return family
  const settings = readSettings()
  const found = unknown.map(
    (name) => ownName(settings, name) ?? (orModel && environmentEntry() ? MODEL_PREFIX + name : null),
  )
  const kinds = [...new Set(found)].flatMap((name) => (name === null ? [] : ownKind(family, settings, name)))
  // A name that is nobody's will be refused. The others are listed only so that the nearest can be suggested.
  const others = found.includes(null) ? ownNames(settings).filter((name) => !found.includes(name)) : []
  const suggestions = others.map((name) => ({ ...family.spec.agents[0], name }))
  return withAgents(family, [...kinds, ...suggestions])
}

/** How many calls the endpoints of these agents take at once. */
export function callsAtOnce(agents: readonly AgentSetup[]): number {
  const { models, endpoints } = readSettings()
  const used = new Set(
    agents.filter(isModel).map(({ use }) => (models[use] as (typeof models)[string] | undefined)?.endpoint),
  )
  return sum([...used].map((name) => (name && endpoints[name]?.concurrency) || DEFAULT_CONCURRENCY))
}
