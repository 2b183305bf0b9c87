<script setup lang="ts">
import { NInput } from 'naive-ui'
import { ref } from 'vue'
import type { Path } from '../../../engine/input/errors'
import SpecField from './SpecField.vue'

// While it has the focus it shows what was typed, since "0." or "1, " would not survive the trip through the spec.
// `help`, `count` and `question` fall through to the SpecField.
defineProps<{ label: string; path: Path; text: string; placeholder?: string; multiline?: boolean }>()
const emit = defineEmits<{ type: [text: string] }>()
const typed = ref<string | null>(null)

function type(text: string): void {
  typed.value = text
  emit('type', text)
}
</script>

<template>
  <SpecField v-slot="{ input }" :label :path spellcheck="false">
    <NInput
      v-bind="input"
      :value="typed ?? text"
      :type="multiline ? 'textarea' : 'text'"
      :autosize="multiline && { minRows: 1, maxRows: 6 }"
      size="small"
      :placeholder="placeholder ?? ''"
      @update:value="type"
      @blur="typed = null"
    />
    <slot />
  </SpecField>
</template>
