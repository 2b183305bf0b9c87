<script setup lang="ts">
import { NCheckbox } from 'naive-ui'
import { computed } from 'vue'
import type { Path } from '../../../engine/input/errors'
import { schemaOf, type Parameter, type Value } from '../../../engine/core/parameter'
import { asList, asText, fromList, typedValues } from './fields'
import SpecField from './SpecField.vue'
import TypedField from './TypedField.vue'

const props = defineProps<{
  parameter: Parameter
  path: Path
  /** What applies while the field is unset. */
  otherwise: unknown
}>()
const value = defineModel<unknown>()

const given = computed((): unknown[] => asList(value.value))
const field = computed(() => {
  const { label, help } = props.parameter
  return { label, help, path: props.path, count: given.value.length }
})
const choices = computed((): readonly Value[] | null => {
  const { domain } = props.parameter
  return domain.kind === 'choice' ? domain.choices : domain.kind === 'switch' ? [false, true] : null
})
const chosen = computed((): (Value | undefined)[] =>
  asList(value.value ?? props.otherwise).map((item) => schemaOf(props.parameter).safeParse(item).data),
)

function toggle(choice: Value, on: boolean): void {
  value.value = fromList(
    choices.value!.filter((other) => (other === choice ? on : chosen.value.includes(other))),
  )
}

const nameOf = (choice: Value): string =>
  typeof choice === 'boolean' ? (choice ? 'on' : 'off') : String(choice)
</script>

<template>
  <SpecField v-if="choices" v-slot="{ input }" v-bind="field">
    <div class="choices" role="group" v-bind="input.inputProps">
      <NCheckbox
        v-for="choice in choices"
        :key="nameOf(choice)"
        :checked="chosen.includes(choice)"
        :label="nameOf(choice)"
        size="small"
        @update:checked="(on: boolean) => toggle(choice, on)"
      />
    </div>
  </SpecField>
  <TypedField
    v-else
    v-bind="field"
    :text="given.map(asText).join(', ')"
    :placeholder="asList(otherwise).map(asText).join(', ')"
    @type="value = fromList(typedValues($event))"
  />
</template>

<style scoped>
.choices {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  min-height: 28px;
}
</style>
