// The weights of the learned value: as a file, and as the setting that carries a file's content in an episode.
import { z } from 'zod'
import { InputError } from '../../../../input/errors'
import type { Parameter } from '../../../../core/parameter'
import * as schema from '../../../../input/schema'
import { FEATURES, MOST_UNITS, Network, type Layers } from './network'
import shipped from './weights.json'

export interface Weights {
  version?: number
  name: string
  /** In the order in which they are applied. */
  networks: Layers[]
}

export const SHIPPED: Weights = shipped

const [MOST_NETWORKS, MOST_LAYERS] = [4, 4]
const CURE = 'Make the file again with "parley train".'

const list = <Item>(item: z.ZodType<Item>, most: number): z.ZodType<Item[]> =>
  z
    .array(item, `Expected a list of weights. ${CURE}`)
    .min(1, `The list is empty. ${CURE}`)
    .max(most, `The list is too long. ${CURE}`)

const fits = (layers: Layers): boolean =>
  layers.at(-1)?.length === 1 &&
  layers.every((units, l) =>
    units.every(({ length }) => length === 1 + (l === 0 ? FEATURES : layers[l - 1].length)),
  )

const unit = list(schema.realNumber(-1000, 1000), MOST_UNITS + 1)
const layers = list(list(unit, MOST_UNITS), MOST_LAYERS).refine(
  fits,
  `The layers do not fit together. ${CURE}`,
)
const weightsSchema = schema.fields({
  version: schema.formatVersion,
  name: schema.name,
  networks: list(layers, MOST_NETWORKS),
})

export function parseWeights(data: unknown): Weights {
  if (!schema.isMapping(data) || !Object.keys(data).some((key) => /^networks$/i.test(key)))
    throw new InputError('This is not a file of weights. Name one that "parley train" wrote.')
  const { name, networks } = schema.parse(weightsSchema, data)
  return { name, networks }
}

/** Tells weights of one name apart. */
function fingerprint(text: string): string {
  let hash = 0x811c9dc5
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193)
  return (hash >>> 0).toString(16).padStart(8, '0')
}

const read = new Map<string, { label: string; networks: Network[] }>()

function unpack(setting: string): { label: string; networks: Network[] } {
  if (!read.has(setting)) {
    const { name, networks } = setting === SHIPPED.name ? SHIPPED : parseWeights(parseJson(setting))
    const label = setting === SHIPPED.name ? name : `${name}#${fingerprint(setting)}`
    read.set(setting, { label, networks: networks.map((each) => new Network(each)) })
  }
  return read.get(setting)!
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return null
  }
}

export const networksOf = (setting: string): Network[] => unpack(setting).networks

export const WEIGHTS: Parameter = {
  name: 'weights',
  label: 'Weights',
  help: 'The shipped weights, or the path of a file that "parley train" wrote.',
  domain: { kind: 'text' },
  default: SHIPPED.name,
  file: { pack: (data) => JSON.stringify(parseWeights(data)), label: (setting) => unpack(setting).label },
}
