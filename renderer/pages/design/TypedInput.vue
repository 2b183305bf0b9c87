<script setup lang="ts">
import { NInput } from 'naive-ui'
import { ref } from 'vue'

// While it has the focus it shows what was typed, since "0." or "1, " would not survive the trip through the spec.
defineProps<{ text: string; aria: Record<string, string | boolean>; placeholder?: string }>()
const emit = defineEmits<{ type: [text: string] }>()
const typed = ref<string | null>(null)

function type(text: string): void {
  typed.value = text
  emit('type', text)
}
</script>

<template>
  <NInput
    :value="typed ?? text"
    size="small"
    :placeholder="placeholder ?? ''"
    :input-props="{ ...aria, spellcheck: false }"
    @update:value="type"
    @blur="typed = null"
  />
</template>
