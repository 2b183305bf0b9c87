<script setup lang="ts">
import { isEqual, partition } from 'es-toolkit'
import { computed } from 'vue'
import type { Path } from '../../../engine/input/errors'
import type { Parameter } from '../../../engine/core/parameter'
import FoldedFields from '../../common/FoldedFields.vue'
import AxisField from './AxisField.vue'
import { fieldOf, withField } from './fields'
import type { Fields } from './spec-text'

const props = defineProps<{
  parameters: readonly Parameter[]
  path: Path
  /** Takes the place of the parameters' own defaults. */
  inherited?: Fields
}>()
const fields = defineModel<Fields>({ required: true })

const parts = computed(() => partition(props.parameters, ({ rare }) => !rare))
const isChanged = ({ name, default: usual }: Parameter): boolean =>
  !isEqual(fieldOf(fields.value, name) ?? usual, usual)

const fieldFor = (parameter: Parameter): InstanceType<typeof AxisField>['$props'] => ({
  parameter,
  path: [...props.path, parameter.name],
  otherwise: fieldOf(props.inherited ?? {}, parameter.name) ?? parameter.default,
  modelValue: fieldOf(fields.value, parameter.name),
  'onUpdate:modelValue': (value) => (fields.value = withField(fields.value, parameter.name, value)),
})
</script>

<template>
  <div class="fields">
    <AxisField v-for="parameter in parts[0]" :key="parameter.name" v-bind="fieldFor(parameter)" />
    <slot />
    <FoldedFields v-if="parts[1].length > 0" label="More options" :in-use="parts[1].some(isChanged)">
      <div class="fields">
        <AxisField v-for="parameter in parts[1]" :key="parameter.name" v-bind="fieldFor(parameter)" />
      </div>
    </FoldedFields>
  </div>
</template>
