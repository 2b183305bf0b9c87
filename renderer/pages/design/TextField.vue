<script setup lang="ts">
import type { Path } from '../../../engine/input/errors'
import { asText, fieldOf, withField } from './fields'
import SpecField from './SpecField.vue'
import type { Fields } from './spec-text'
import TypedInput from './TypedInput.vue'

defineProps<{ name: string; label: string; help: string; path: Path }>()
const fields = defineModel<Fields>({ required: true })
</script>

<template>
  <SpecField v-slot="{ aria, status }" :label="label" :help="help" :path="[...path, name]">
    <TypedInput
      :text="asText(fieldOf(fields, name))"
      :aria="aria"
      :status="status"
      @type="fields = withField(fields, name, $event.trim() || undefined)"
    />
  </SpecField>
</template>
