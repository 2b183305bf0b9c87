<script setup lang="ts" generic="Name extends string | boolean">
import { NRadioButton, NRadioGroup } from 'naive-ui'
import { useId } from 'vue'

defineProps<{ label: string; choices: readonly { name: Name; label: string }[] }>()
const chosen = defineModel<Name>({ required: true })
const group = useId()
</script>

<template>
  <NRadioGroup v-model:value="chosen" :name="group" size="small" role="radiogroup" :aria-label="label">
    <NRadioButton v-for="choice in choices" :key="choice.label" :value="choice.name" :label="choice.label" />
  </NRadioGroup>
</template>
