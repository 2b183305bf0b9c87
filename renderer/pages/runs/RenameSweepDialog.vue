<script setup lang="ts">
import { ref } from 'vue'
import type { Sweep } from '../../../main/api/types'
import { call } from '../../app/api'
import { useSweeps } from '../../app/sweeps'
import LabelledInput from '../../common/LabelledInput.vue'
import PromptDialog from '../../common/PromptDialog.vue'

const props = defineProps<{ sweep: Sweep }>()
const sweeps = useSweeps()
const name = ref(props.sweep.name)

async function rename(): Promise<void> {
  await call('renameSweep', { id: props.sweep.id, name: name.value })
  await sweeps.reload()
}
</script>

<template>
  <PromptDialog title="Rename the sweep" action="Rename" :submit="rename">
    <LabelledInput v-model:value="name" label="Name" />
  </PromptDialog>
</template>
