<script setup lang="ts">
import { shallowRef } from 'vue'
import { call } from '../../app/api'
import AgentDialog from './AgentDialog.vue'
import AgentReport from './AgentReport.vue'
import type { Settings } from './settings'
import SettingsSection from './SettingsSection.vue'
import TestableRow from './TestableRow.vue'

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
    <TestableRow
      v-for="agent in settings.agents"
      :key="agent.name"
      v-slot="{ result }"
      table="agents"
      :entry="agent"
      :detail="'lens' in agent ? `Lens · ${agent.lens}` : `Program · ${agent.command}`"
      action="Check"
      :test="() => call('checkAgent', { name: agent.name })"
      @edit="dialog = { editing: agent }"
    >
      <AgentReport :report="result" />
    </TestableRow>
    <AgentDialog v-if="dialog" :settings :editing="dialog.editing" @close="dialog = null" />
  </SettingsSection>
</template>
