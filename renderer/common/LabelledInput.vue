<script setup lang="ts">
import { NInput } from 'naive-ui'
import LabelledField from './LabelledField.vue'

// A labelled field that holds only a text box. Every other attribute goes to the NInput.
defineOptions({ inheritAttrs: false })
defineProps<{ label: string; hideLabel?: boolean; help?: string; fault?: string }>()
</script>

<template>
  <LabelledField v-slot="{ input }" v-bind="$props">
    <NInput v-bind="{ ...input, ...$attrs }" />
  </LabelledField>
</template>
