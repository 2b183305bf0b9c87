<script setup lang="ts">
import { NAlert } from 'naive-ui'
import { shallowRef } from 'vue'
import { call } from '../../app/api'
import ModelDialog from './ModelDialog.vue'
import type { Settings } from './settings'
import SettingsSection from './SettingsSection.vue'
import TestableRow from './TestableRow.vue'

const props = defineProps<{ settings: Settings }>()

const dialog = shallowRef<{ editing?: Settings['models'][number] } | null>(null)
const priced = ({ prices }: Settings['models'][number]): string =>
  prices ? ` · ${prices.prompt} and ${prices.reply} ${props.settings.currency} per million tokens` : ''
</script>

<template>
  <SettingsSection title="Models" adds="model" @add="dialog = {}">
    <template #help
      >A model named here can take any seat in any game. The test makes one small call.</template
    >
    <TestableRow
      v-for="model in settings.models"
      :key="model.name"
      v-slot="{ result }"
      table="models"
      :entry="model"
      :detail="`${model.id} at ${model.endpoint ?? 'the environment’s endpoint'}${priced(model)}`"
      action="Test connection"
      :test="() => call('testModel', { name: model.name })"
      @edit="dialog = { editing: model }"
    >
      <NAlert :type="result.works ? 'success' : 'error'" :bordered="false" style="margin: 0 6px 6px 0">
        {{ result.findings.join(' ') }}
      </NAlert>
    </TestableRow>
    <ModelDialog v-if="dialog" :settings :editing="dialog.editing" @close="dialog = null" />
  </SettingsSection>
</template>
