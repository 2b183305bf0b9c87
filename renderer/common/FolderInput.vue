<script setup lang="ts">
import { NButton, NInput, NInputGroup } from 'naive-ui'
import LabelledField from './LabelledField.vue'

const folder = defineModel<string>({ required: true })
defineProps<{ label: string }>()

// A browser cannot tell a page where a folder is, so there the path is typed.
const desktop = window.parley

async function browse(): Promise<void> {
  folder.value = (await desktop?.pickFolder()) ?? folder.value
}
</script>

<template>
  <LabelledField v-slot="{ input }" :label spellcheck="false">
    <NInputGroup>
      <NInput v-bind="input" v-model:value="folder" placeholder="The folder's path" />
      <NButton v-if="desktop" @click="browse">Browse…</NButton>
    </NInputGroup>
  </LabelledField>
</template>
