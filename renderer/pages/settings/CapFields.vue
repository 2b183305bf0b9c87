<script setup lang="ts">
import { NInputNumber } from 'naive-ui'
import { reactive } from 'vue'
import { call } from '../../app/api'
import { useAction } from '../../app/useAction'
import LabelledField from '../../common/LabelledField.vue'
import { useSaver, type Settings } from './settings'
import SettingsSection from './SettingsSection.vue'

const props = defineProps<{ settings: Settings }>()

const UNITS = { calls: 'Most calls', tokens: 'Most tokens' } as const
const saved = useSaver()
const { attempt } = useAction()
const cap = reactive({ ...props.settings.cap })

function set(unit: keyof typeof UNITS, limit: number | null): void {
  cap[unit] = limit ?? undefined
  void attempt(() => saved(call('saveCap', cap)))
}
</script>

<template>
  <SettingsSection title="Cap">
    <template #help
      >A sweep stops when it has spent this much, over all its runs. Raise the cap, and it can
      resume.</template
    >
    <div style="display: flex; gap: 12px">
      <LabelledField v-for="(label, unit) in UNITS" :key="unit" v-slot="{ input }" :label>
        <NInputNumber
          v-bind="input"
          :value="cap[unit] ?? null"
          :min="1"
          :max="1e12"
          :precision="0"
          :show-button="false"
          placeholder="No cap"
          clearable
          style="width: 180px"
          @update:value="set(unit, $event)"
        />
      </LabelledField>
    </div>
  </SettingsSection>
</template>
