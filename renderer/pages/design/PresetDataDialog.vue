<script setup lang="ts">
import { useLocalStorage } from '@vueuse/core'
import FolderInput from '../../common/FolderInput.vue'
import PromptDialog from '../../common/PromptDialog.vue'
import type { Preset } from './usePresets'

const props = defineProps<{
  preset: Preset
  action: string
  use: (preset: string, folder: string) => Promise<void>
}>()
const folder = useLocalStorage(`parley.data.${props.preset.name}`, '')

async function submit(): Promise<void> {
  if (!folder.value.trim()) throw new Error('Name the folder first.')
  await props.use(props.preset.name, folder.value)
}
</script>

<template>
  <PromptDialog :title="preset.title" :action :submit autosaved>
    <p>Name the folder that holds {{ preset.needsData }}. They are not Parley's to ship.</p>
    <FolderInput v-model="folder" label="Data folder" />
  </PromptDialog>
</template>
