<script setup lang="ts">
import type { Path } from '../../../engine/input/errors'
import type { Parameter } from '../../../engine/core/parameter'
import AxisField from './AxisField.vue'
import { fieldOf, withField } from './fields'
import type { Fields } from './spec-text'

defineProps<{
  parameters: readonly Parameter[]
  path: Path
  /** Takes the place of the parameters' own defaults. */
  inherited?: Fields
}>()
const fields = defineModel<Fields>({ required: true })
</script>

<template>
  <div class="fields">
    <AxisField
      v-for="parameter in parameters"
      :key="parameter.name"
      :parameter
      :path="[...path, parameter.name]"
      :otherwise="fieldOf(inherited ?? {}, parameter.name) ?? parameter.default"
      :model-value="fieldOf(fields, parameter.name)"
      @update:model-value="fields = withField(fields, parameter.name, $event)"
    />
    <slot />
  </div>
</template>
