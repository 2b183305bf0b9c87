<script setup lang="ts">
import { computed } from 'vue'
import type { GameParameter } from '../../../engine/core/parameter'
import type { Path } from '../../../engine/input/errors'
import AxisField from './AxisField.vue'
import NumberListField from './NumberListField.vue'
import { alternativesOf, paramText, typedParam } from './params'

const props = defineProps<{ parameter: GameParameter; path: Path; otherwise: unknown }>()
const value = defineModel<unknown>()

const text = computed(() => paramText(props.parameter, value.value))
</script>

<template>
  <NumberListField
    v-if="parameter.list || parameter.domain.kind === 'text'"
    :label="parameter.label"
    :help="`${parameter.help} Semicolons make an axis.`"
    :path
    :count="text.split(';').length"
    :text
    :values="alternativesOf(parameter, value)"
    :whole="parameter.domain.kind === 'whole'"
    :placeholder="paramText(parameter, otherwise)"
    @type="value = typedParam(parameter, $event)"
  />
  <AxisField v-else v-model="value" :parameter :path :otherwise />
</template>
