import { computed, shallowRef, type ComputedRef, type ShallowRef } from 'vue'
import type { OutputOf } from '../../../main/api/types'
import { useCall } from '../../app/api'

export type Preset = OutputOf<'listPresets'>[number]

export interface Presets {
  presets: ComputedRef<Preset[]>
  /** The preset that waits for its data folder, to be shown in a `PresetDataDialog`. */
  asking: ShallowRef<Preset | null>
  choose: (preset: Preset) => Promise<void>
}

export function usePresets(use: (preset: string) => Promise<void>): Presets {
  const { data } = useCall('listPresets', () => ({}))
  const asking = shallowRef<Preset | null>(null)
  return {
    presets: computed(() => data.value ?? []),
    asking,
    async choose(preset) {
      if (preset.needsData) asking.value = preset
      else await use(preset.name)
    },
  }
}
