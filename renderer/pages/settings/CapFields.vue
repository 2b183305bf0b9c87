<script setup lang="ts">
import { reactive, ref } from 'vue'
import { CAP_LIMITS } from '../../../engine/input/setting-ranges'
import { call } from '../../app/api'
import { useAction } from '../../app/useAction'
import LabelledInput from '../../common/LabelledInput.vue'
import NumberField from '../../common/NumberField.vue'
import { useSaver, type Settings } from './settings'
import SettingsSection from './SettingsSection.vue'

const props = defineProps<{ settings: Settings }>()

const UNITS = { calls: 'Most calls', tokens: 'Most tokens', money: 'Most money' } as const
const saved = useSaver()
const { attempt } = useAction()
const cap = reactive({ ...props.settings.cap })
const currency = ref(props.settings.currency)
const saveCurrency = (): Promise<void> =>
  attempt(() => saved(call('saveCurrency', { currency: currency.value })))

function set(unit: keyof typeof UNITS, limit: number | null): void {
  cap[unit] = limit ?? undefined
  void attempt(() => saved(call('setCap', { unit, limit })))
}
</script>

<template>
  <SettingsSection title="Cap">
    <template #help
      >A sweep stops when it has spent this much, over all its runs. Raise the cap, and it can resume. A cap
      in money needs prices for each model.</template
    >
    <div style="display: flex; gap: 12px">
      <NumberField
        v-for="(label, unit) in UNITS"
        :key="unit"
        :label
        :model-value="cap[unit] ?? null"
        :schema="CAP_LIMITS[unit]"
        autosaved
        placeholder="No cap"
        clearable
        style="width: 180px"
        @update:model-value="set(unit, $event)"
      />
      <LabelledInput v-model:value="currency" label="Currency" style="width: 90px" @change="saveCurrency" />
    </div>
  </SettingsSection>
</template>
