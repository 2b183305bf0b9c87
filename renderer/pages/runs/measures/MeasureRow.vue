<script setup lang="ts">
import { Ellipsis } from '@lucide/vue'
import { NAlert, NButton, NProgress, NTag } from 'naive-ui'
import { computed, useTemplateRef, watch } from 'vue'
import { describeDemand } from '../../../../engine/core/cost'
import { describeAgreement } from '../../../../engine/core/measures/agreement'
import { formatCount, plural } from '../../../../engine/input/words'
import type { OutputOf, Sweep } from '../../../../main/api/types'
import { call, useCall } from '../../../app/api'
import { saveDownload } from '../../../app/files'
import { isActive } from '../../../app/sweeps'
import { useAction } from '../../../app/useAction'
import IconButton from '../../../common/IconButton.vue'
import type { MenuItem } from '../../../common/menu'
import MenuButton from '../../../common/MenuButton.vue'
import type { ListedMeasure } from './form'

const props = defineProps<{
  sweep: Sweep
  measure: ListedMeasure
  run: OutputOf<'measureRun'>
  start: (name: string, retry: boolean) => Promise<void>
  stop: () => Promise<void>
}>()
const emit = defineEmits<{ edit: []; label: []; removed: [] }>()

const { attempt, busy } = useAction()
const named = computed(() => ({ sweep: props.sweep.id, name: props.measure.name }))
const isJudged = computed(() => props.measure.definition.kind !== 'function')
const isWhole = computed(() => props.measure.measured === props.measure.episodes)
const canGoOn = computed(() => !isActive(props.sweep) && (!isWhole.value || props.measure.faults.length > 0))
const { data: forecast } = useCall(
  'forecastMeasure',
  () => (canGoOn.value ? { ...named.value, retry: isWhole.value } : null),
  () => props.sweep.revision,
)

// A new measure is the last in the list, where its progress and its Stop button can be out of sight.
const section = useTemplateRef<HTMLElement>('section')
watch(
  () => (props.run?.running ? section.value : null),
  (element) => element?.scrollIntoView({ block: 'nearest' }),
  { flush: 'post' },
)

const menu = computed((): MenuItem[] => [
  {
    label: 'Save the answers…',
    run: () => saveDownload('answersFile', named.value, `${props.sweep.name}-${props.measure.name}.csv`),
  },
  { label: 'Change…', disabled: isActive(props.sweep), run: () => emit('edit') },
  {
    label: 'Remove',
    disabled: isActive(props.sweep),
    run: () => call('removeMeasure', named.value).then(() => emit('removed')),
  },
])
</script>

<template>
  <section ref="section" class="panel flex-column" :aria-label="measure.name">
    <header class="flex-row">
      <h3 class="clipped">{{ measure.name }}</h3>
      <NTag v-if="isJudged" size="small" round :bordered="false">model-labelled</NTag>
      <span class="grow" />
      <NButton v-if="run?.running" size="small" :disabled="busy" @click="attempt(stop)">Stop</NButton>
      <NButton
        v-else-if="canGoOn"
        size="small"
        :disabled="busy"
        @click="attempt(() => start(measure.name, isWhole))"
      >
        {{ isWhole ? 'Retry failed' : 'Resume' }}
      </NButton>
      <NButton v-if="isJudged" size="small" @click="emit('label')">Label a sample</NButton>
      <MenuButton :items="menu"><IconButton :icon="Ellipsis" label="More" /></MenuButton>
    </header>
    <p class="muted selectable">{{ measure.description }}</p>
    <NProgress
      v-if="run?.running"
      :percentage="(100 * measure.measured) / measure.episodes"
      :show-indicator="false"
      :height="4"
    />
    <p role="status">
      {{ formatCount(measure.measured) }} of {{ plural(measure.episodes, 'episode') }} measured.
      <template v-if="measure.faults.length > 0">{{ measure.gaps.at(-1) }}</template>
      <template v-if="run?.running && sweep.wait">{{ sweep.wait.reason }}. Waiting.</template>
    </p>
    <p v-for="{ fault, reason } in measure.faults" :key="fault" class="muted small selectable">
      For example: {{ reason }}
    </p>
    <p v-if="canGoOn && forecast?.models" class="muted">The rest: {{ describeDemand(forecast.models) }}</p>
    <p v-if="isJudged">{{ describeAgreement(measure.definition, measure.agreement) }}</p>
    <NAlert v-if="run?.fault && canGoOn" type="warning" :bordered="false">{{ run.fault }}</NAlert>
  </section>
</template>

<style scoped>
section {
  gap: 4px;
}
h3 {
  margin: 0;
}
p {
  overflow-wrap: anywhere;
}
</style>
