<script setup lang="ts">
import { NButton } from 'naive-ui'
import { shallowRef, watch } from 'vue'
import type { OutputOf } from '../../../main/api/types'
import { call } from '../../app/api'
import { useAction } from '../../app/useAction'
import AgentReport from './AgentReport.vue'
import EntryRow from './EntryRow.vue'
import { useSaver, type Settings } from './settings'

const props = defineProps<{ agent: Settings['agents'][number] }>()

const saved = useSaver()
const { attempt, busy } = useAction()
const report = shallowRef<OutputOf<'checkAgent'>>()
watch(
  () => JSON.stringify(props.agent),
  () => (report.value = undefined),
)

async function check(): Promise<void> {
  report.value = await attempt(() => call('checkAgent', { name: props.agent.name }))
}
</script>

<template>
  <EntryRow
    :name="agent.name"
    :detail="'lens' in agent ? `Lens · ${agent.lens}` : `Program · ${agent.command}`"
    :remove="() => saved(call('removeEntry', { table: 'agents', name: agent.name }))"
  >
    <template #actions><NButton size="tiny" :loading="busy" @click="check">Check</NButton></template>
    <AgentReport v-if="report" :report="report" />
  </EntryRow>
</template>
