<script setup lang="ts">
import { NAlert, NButton } from 'naive-ui'
import { shallowRef, watch } from 'vue'
import type { OutputOf } from '../../../main/api/types'
import { call } from '../../app/api'
import { useAction } from '../../app/useAction'
import EntryRow from './EntryRow.vue'
import { useSaver, type Settings } from './settings'

const props = defineProps<{ model: Settings['models'][number] }>()

const saved = useSaver()
const { attempt, busy } = useAction()
const result = shallowRef<OutputOf<'testModel'>>()
watch(
  () => JSON.stringify(props.model),
  () => (result.value = undefined),
)

async function test(): Promise<void> {
  result.value = await attempt(() => call('testModel', { name: props.model.name }))
}
</script>

<template>
  <EntryRow
    :name="model.name"
    :detail="`${model.id} at ${model.endpoint ?? 'the environment’s endpoint'}`"
    :remove="() => saved(call('removeEntry', { table: 'models', name: model.name }))"
  >
    <template #actions><NButton size="tiny" :loading="busy" @click="test">Test connection</NButton></template>
    <NAlert
      v-if="result"
      :type="result.works ? 'success' : 'error'"
      :bordered="false"
      style="margin: 0 6px 6px 0; overflow-wrap: anywhere"
    >
      {{ result.findings.join(' ') }}
    </NAlert>
  </EntryRow>
</template>
