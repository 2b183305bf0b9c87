// Works out what `parley run` was asked to run.
import { dirname, parse as parsePath } from 'node:path'
import { InputError, inSource } from '../../engine/input/errors'
import * as schema from '../../engine/input/schema'
import { nameFinder, quote, suggest } from '../../engine/input/words'
import { parseData, readText } from '../../experiments/formats/document'
import { digest } from '../../experiments/formats/keys'
import { suitsPreset } from '../../experiments/run/preset-sweep'
import { shelfOf } from '../../experiments/run/shelf'
import { planSweep, type Plan } from '../../experiments/spec/plan'
import { PRESETS, presetSpec, type Preset } from '../../experiments/spec/presets'
import { parseSpec, rulesSchema, seedsSchema, type Spec } from '../../experiments/spec/spec'
import type { Store } from '../../experiments/store/database'
import { listSweeps, specsOf } from '../../experiments/store/sweeps'
import { isPath, parseFlag, specValue } from './inputs'

export interface TargetFlags {
  name?: string
  seeds?: string
  rules?: string
  data?: string
  model?: string
}

interface Target {
  /** A stored sweep has one for each time that it was added to. */
  specs: unknown[]
  name: string
  folder: string
  isPreset?: true
}

function refuseUnread(preset: Preset | undefined, { data: dataFolder, model }: TargetFlags): void {
  if (dataFolder !== undefined && !preset?.needsData && !preset?.takesData)
    throw new InputError('--data: Only paper-climate, frontier and anac read a data folder. Leave it out.')
  if (model !== undefined && !preset?.needsModel)
    throw new InputError("--model: Only the preset personas takes one. Name a spec's models under agents.")
}

function findTarget(store: Store, given: string, { data: dataFolder, model }: TargetFlags): Target {
  const sweeps = listSweeps(store)
  const names = [...PRESETS, ...sweeps].map(({ name }) => name)
  const index = names.includes(given) || !isPath(given) ? nameFinder([...new Set(names)])(given) : -1
  if (index < 0 && !isPath(given)) {
    throw new InputError(
      `There is no spec file, preset or sweep ${quote(given)}. ${suggest(given, [...new Set(names)])}`,
    )
  }
  const name = [...new Set(names)][index] as string | undefined
  const preset = PRESETS.find((known) => known.name === name)
  const sweep = sweeps.find((known) => known.name === name)
  refuseUnread(preset, { data: dataFolder, model })
  // The store has the games of a preset that it has run, so resuming needs no folder or model.
  if (
    preset &&
    !(sweep && ((preset.needsData && dataFolder === undefined) || (preset.needsModel && model === undefined)))
  ) {
    return { specs: [presetSpec(preset, dataFolder, model)], name: preset.name, folder: '.', isPreset: true }
  }
  if (sweep) return { specs: specsOf(store, sweep).map(({ spec }) => spec), name: sweep.name, folder: '.' }
  return {
    specs: [inSource(given, () => parseData(readText(given)))],
    name: parsePath(given).name,
    folder: dirname(given),
  }
}

/** Without a name of its own it is named for its content, so that two specs never add to one sweep by chance. */
function targetOf(spec: unknown, flags: TargetFlags): Target {
  refuseUnread(undefined, flags)
  return {
    specs: [spec],
    name: `sweep-${digest(JSON.stringify([spec, flags.seeds, flags.rules]), 8)}`,
    folder: '.',
  }
}

/** A flag overrides the spec everywhere, on its entries of `games` too. */
function override(spec: Spec, { seeds, rules }: TargetFlags): Spec {
  const changes = {
    ...(seeds !== undefined && { seeds: parseFlag('--seeds', seedsSchema, specValue('--seeds', seeds)) }),
    ...(rules !== undefined && {
      rules: parseFlag('--rules', rulesSchema(spec.family), specValue('--rules', rules)),
    }),
  }
  const without = <Entry extends object>(entry: Entry): Entry =>
    Object.fromEntries(Object.entries(entry).filter(([key]) => !(key in changes))) as Entry
  return { ...spec, ...changes, games: spec.games.map(without) }
}

export function planTarget(
  store: Store,
  /** A file, a preset or a sweep by name, or else the spec itself. */
  given: string | object,
  flags: TargetFlags,
  /** For a caller that only reads the plans, and stores none. */
  adapt?: (spec: Spec) => Spec,
): Plan[] {
  const source = typeof given === 'string' ? given : undefined
  const target = source === undefined ? targetOf(given, flags) : findTarget(store, source, flags)
  if (target.specs.length === 0)
    throw new InputError(`${quote(target.name)} holds imported episodes, so there is nothing to run.`)
  const name = flags.name === undefined ? undefined : parseFlag('--name', schema.name, flags.name)
  const shelf = shelfOf(store, target.folder)
  const plans = target.specs.map((data) => {
    const spec = override(
      inSource(source, () => parseSpec(data, shelf)),
      flags,
    )
    return inSource(source, () => planSweep(name ?? spec.name ?? target.name, adapt?.(spec) ?? spec, shelf))
  })
  const takesPresetName = target.isPreset && !adapt && name === undefined
  if (takesPresetName && !suitsPreset(store, target.name, plans[0], ['seeds', 'rules'])) {
    throw new InputError(
      `${quote(target.name)} is a preset, and also a sweep of your own. To run the preset, give it another name with --name. ` +
        'To resume your sweep, run its spec file, or use the Runs page.',
    )
  }
  return plans
}
