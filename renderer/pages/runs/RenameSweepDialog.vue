<script setup lang="ts">
import { NInput } from 'naive-ui'
import { ref } from 'vue'
import type { Sweep } from '../../../main/api/types'
import { call } from '../../app/api'
import { useSweeps } from '../../app/sweeps'
import LabelledField from '../../common/LabelledField.vue'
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
    <LabelledField v-slot="{ input }" label="Name">
      <NInput v-bind="input" v-model:value="name" />
    </LabelledField>
  </PromptDialog>
</template>
