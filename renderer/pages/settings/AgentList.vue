<script setup lang="ts">
import { shallowRef } from 'vue'
import AgentDialog from './AgentDialog.vue'
import AgentRow from './AgentRow.vue'
import type { Settings } from './settings'
import SettingsSection from './SettingsSection.vue'

defineProps<{ settings: Settings }>()

const dialog = shallowRef<{ editing?: Settings['agents'][number] } | null>(null)
</script>

<template>
  <SettingsSection title="Your agents" adds="agent" @add="dialog = {}">
    <template #help>
      A program in any language that speaks JSON lines, or a lens in one JavaScript or TypeScript file.
      Parley's
      <code>examples</code> folder has one of each. They run with your rights, so add only code that you
      trust.
    </template>
    <AgentRow
      v-for="agent in settings.agents"
      :key="agent.name"
      :agent="agent"
      @edit="dialog = { editing: agent }"
    />
    <AgentDialog v-if="dialog" :settings="settings" :editing="dialog.editing" @close="dialog = null" />
  </SettingsSection>
</template>
