<script setup lang="ts">
import type { Path } from '../../../engine/input/errors'
import { asText, fieldOf, withField } from './fields'
import type { Fields } from './spec-text'
import TypedField from './TypedField.vue'

defineProps<{ name: string; label: string; help: string; path: Path }>()
const fields = defineModel<Fields>({ required: true })
</script>

<template>
  <TypedField
    :label
    :help
    :path="[...path, name]"
    :text="asText(fieldOf(fields, name))"
    @type="fields = withField(fields, name, $event.trim() || undefined)"
  />
</template>
