<script setup lang="ts">
import { computed } from 'vue'
import type { Path } from '../../../engine/input/errors'
import type { GameParameter } from '../../../engine/core/parameter'
import AxisField from './AxisField.vue'
import { paramText, typedParam } from './params'
import TypedField from './TypedField.vue'

const props = defineProps<{ parameter: GameParameter; path: Path; otherwise: unknown }>()
const value = defineModel<unknown>()

const text = computed(() => paramText(props.parameter, value.value))
</script>

<template>
  <TypedField
    v-if="parameter.list || parameter.domain.kind === 'text'"
    :label="parameter.label"
    :help="`${parameter.help} Semicolons make an axis.`"
    :path
    :count="text.split(';').length"
    :text
    :placeholder="paramText(parameter, otherwise)"
    @type="value = typedParam(parameter, $event)"
  />
  <AxisField v-else v-model="value" :parameter :path :otherwise />
</template>
