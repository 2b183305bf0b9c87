<script setup lang="ts">
import { shallowRef } from 'vue'
import ModelDialog from './ModelDialog.vue'
import ModelRow from './ModelRow.vue'
import type { Settings } from './settings'
import SettingsSection from './SettingsSection.vue'

defineProps<{ settings: Settings }>()

const dialog = shallowRef<{ editing?: Settings['models'][number] } | null>(null)
</script>

<template>
  <SettingsSection title="Models" adds="model" @add="dialog = {}">
    <template #help
      >A model named here can take any seat in any game. The test makes one small call.</template
    >
    <ModelRow
      v-for="model in settings.models"
      :key="model.name"
      :model="model"
      @edit="dialog = { editing: model }"
    />
    <ModelDialog v-if="dialog" :settings="settings" :editing="dialog.editing" @close="dialog = null" />
  </SettingsSection>
</template>
