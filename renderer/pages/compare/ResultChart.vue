<script setup lang="ts">
import { useElementSize, useWindowSize } from '@vueuse/core'
import { NAlert } from 'naive-ui'
import { computed, useTemplateRef } from 'vue'
import { InputError } from '../../../engine/input/errors'
import { chartOf } from '../../../experiments/analysis/charts'
import type { Figure, Mark } from '../../../experiments/analysis/charts/figure'
import type { Result } from '../../../experiments/analysis/view'
import { ink } from '../../app/theme'
import BaseChart from '../../common/BaseChart.vue'

/** What the window's bars, the title and the caption take, so that chart and caption are in view together. */
const AROUND_THE_CHART = 235

const props = defineProps<{ result: Result }>()
const emit = defineEmits<{ mark: [mark: Mark] }>()

const { width } = useElementSize(useTemplateRef('frame'))
const { height } = useWindowSize()

const figure = computed((): Figure | InputError | null => {
  if (width.value === 0) return null
  try {
    return chartOf(props.result, {
      width: width.value,
      height: height.value - AROUND_THE_CHART,
      ink: ink.value,
    })
  } catch (error) {
    if (error instanceof InputError) return error
    throw error
  }
})
const drawn = computed(() => (figure.value instanceof InputError ? null : figure.value))
const refusal = computed(() => (figure.value instanceof InputError ? figure.value.message : null))
const renderer = computed(() => (drawn.value?.dense ? 'canvas' : 'svg'))
</script>

<template>
  <div ref="frame" class="frame">
    <NAlert v-if="refusal" type="info">{{ refusal }}</NAlert>
    <BaseChart
      v-else-if="drawn"
      :key="renderer"
      :option="drawn.option"
      :height="drawn.height"
      :renderer
      :label="`${result.title}. The table below has its numbers.`"
      @click="({ data }: { data: unknown }) => emit('mark', data as Mark)"
    />
  </div>
</template>

<style scoped>
.frame {
  flex: 1 1 380px;
  min-width: 0;
}
</style>
