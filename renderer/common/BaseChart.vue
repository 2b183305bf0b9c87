<script setup lang="ts">
import type { EChartsCoreOption } from 'echarts/core'
import { useTemplateRef } from 'vue'
import VChart from 'vue-echarts'
import './echarts'

// Listeners pass through to vue-echarts: `click` for a mark, `zr:click` for anywhere.
const props = withDefaults(
  defineProps<{
    option: EChartsCoreOption
    /** What the chart shows, for those who cannot see it. */
    label: string
    /** In pixels. Without it, the chart fills its parent. */
    height?: number
    /** Canvas is the quicker with thousands of marks. */
    renderer?: 'svg' | 'canvas'
  }>(),
  { renderer: 'svg' },
)

const initOptions = { renderer: props.renderer }
const updateOptions = { notMerge: true }
defineExpose({ chart: useTemplateRef<InstanceType<typeof VChart>>('chart') })
</script>

<template>
  <VChart
    ref="chart"
    role="img"
    :aria-label="label"
    :option
    :init-options
    :update-options
    :style="{ height: height ? `${height}px` : '100%' }"
    autoresize
  />
</template>
