// Agents and rule sets are written alike: a name, or a mapping that holds the name and some options.
import type { Family } from '../../../engine/core/family'
import type { Parameter } from '../../../engine/core/parameter'
import { isMapping } from '../../../engine/input/schema'
import { asList, fieldOf, withField } from './fields'
import type { Fields } from './spec-text'

export interface Kind {
  name: string
  label: string
  help: string
  parameters: readonly Parameter[]
  /** The options that the name stands for. */
  preset?: Fields
  /** False for one that is not offered. */
  playable?: boolean
}

export interface Catalogue {
  /** The key that holds the name. */
  key: 'use' | 'base'
  noun: string
  kinds: Kind[]
  /** For names that are valid, though they cannot be listed. */
  unlisted?(name: string): Kind | undefined
}

export const agentCatalogue = (family: Family): Catalogue => ({
  key: 'use',
  noun: 'agent',
  kinds: family.spec.agents,
})

export const rulesCatalogue = (family: Family): Catalogue => ({
  key: 'base',
  noun: 'rule set',
  kinds: Object.entries(family.spec.ruleSets).map(([name, { help, options }]) => ({
    name,
    label: name[0].toUpperCase() + name.slice(1),
    help,
    parameters: family.spec.ruleOptions,
    preset: options,
  })),
})

export interface Variant {
  fields: Fields
  /** Its place in the spec's list. One entry that names several rule sets gives several variants. */
  index: number
}

export function readVariants({ key, kinds }: Catalogue, value: unknown): Variant[] {
  return asList(value).flatMap((entry, index) => {
    if (!isMapping(entry)) return [{ fields: { [key]: entry }, index }]
    return asList(fieldOf(entry, key) ?? kinds[0].name).map((name) => ({
      fields: withField(entry, key, name),
      index,
    }))
  })
}

export function writeVariants({ key }: Catalogue, variants: Fields[]): unknown[] | undefined {
  if (variants.length === 0) return undefined
  return variants.map((fields) => (Object.keys(fields).length === 1 ? fieldOf(fields, key) : fields))
}
