<script setup lang="ts">
import { computed } from 'vue'
import type { Path } from '../../../engine/input/errors'
import type { GameParameter } from '../../../engine/core/parameter'
import AxisField from './AxisField.vue'
import SpecField from './SpecField.vue'
import { paramText, typedParam } from './params'
import TypedInput from './TypedInput.vue'

const props = defineProps<{ parameter: GameParameter; path: Path; otherwise: unknown }>()
const value = defineModel<unknown>()

const text = computed(() => paramText(props.parameter, value.value))
</script>

<template>
  <SpecField
    v-if="parameter.list || parameter.domain.kind === 'text'"
    v-slot="{ aria, status }"
    :label="parameter.label"
    :help="`${parameter.help} Semicolons make an axis.`"
    :path="path"
    :count="text.split(';').length"
  >
    <TypedInput
      :text="text"
      :placeholder="paramText(parameter, otherwise)"
      :aria="aria"
      :status="status"
      @type="value = typedParam(parameter, $event)"
    />
  </SpecField>
  <AxisField v-else v-model="value" :parameter="parameter" :path="path" :otherwise="otherwise" />
</template>
