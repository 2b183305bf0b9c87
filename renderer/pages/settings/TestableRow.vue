<script setup lang="ts" generic="Result">
import { NButton } from 'naive-ui'
import { shallowRef, watch } from 'vue'
import { call } from '../../app/api'
import { useAction } from '../../app/useAction'
import EntryRow from './EntryRow.vue'
import { useSaver } from './settings'

// A model or an agent, with a button that tries it out. The result shows until the entry changes.
const props = defineProps<{
  table: 'models' | 'agents'
  entry: { name: string }
  detail: string
  action: string
  test: () => Promise<Result>
}>()

const saved = useSaver()
const { attempt, busy } = useAction()
const result = shallowRef<Result>()
watch(
  () => JSON.stringify(props.entry),
  () => (result.value = undefined),
)

const run = async (): Promise<unknown> => (result.value = await attempt(props.test))
const remove = (): Promise<unknown> =>
  saved(call('removeEntry', { table: props.table, name: props.entry.name }))
</script>

<template>
  <EntryRow :name="entry.name" :detail :remove>
    <template #actions
      ><NButton size="tiny" :loading="busy" @click="run">{{ action }}</NButton></template
    >
    <slot v-if="result" :result />
  </EntryRow>
</template>
