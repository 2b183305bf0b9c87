<script setup lang="ts">
import { Plus } from '@lucide/vue'
import { useIntervalFn } from '@vueuse/core'
import { NButton, NModal } from 'naive-ui'
import { shallowRef } from 'vue'
import type { Sweep } from '../../../../main/api/types'
import { call, useCall } from '../../../app/api'
import { isActive, useSweeps } from '../../../app/sweeps'
import ErrorNotice from '../../../common/ErrorNotice.vue'
import TextButton from '../../../common/TextButton.vue'
import type { ListedMeasure } from './form'
import LabelDialog from './LabelDialog.vue'
import MeasureDialog from './MeasureDialog.vue'
import MeasureRow from './MeasureRow.vue'

const POLL_MS = 500

const props = defineProps<{ sweep: Sweep }>()
const emit = defineEmits<{ close: [] }>()

const sweeps = useSweeps()
const ofSweep = (): { sweep: number } => ({ sweep: props.sweep.id })
const { data: measures, error, reload } = useCall('listMeasures', ofSweep, () => props.sweep.revision)
const { data: run, reload: reloadRun } = useCall('measureRun', ofSweep)
useIntervalFn(() => void reloadRun(), POLL_MS)

/** It takes the list's place, so that the agreement cannot give the judge's answers away while somebody labels. */
const step = shallowRef<{ editing?: ListedMeasure } | { labelling: string } | null>(null)

async function start(name: string, retry = false): Promise<void> {
  await call('startMeasure', { ...ofSweep(), name, retry })
  await Promise.all([reloadRun(), reload(), sweeps.reload()])
}

async function stop(): Promise<void> {
  await call('stopMeasure', ofSweep())
  await Promise.all([reloadRun(), sweeps.reload()])
}
</script>

<template>
  <LabelDialog
    v-if="step && 'labelling' in step"
    :sweep="sweep.id"
    :name="step.labelling"
    @close="step = null"
  />
  <MeasureDialog v-else-if="step" :sweep="sweep.id" :editing="step.editing" :start @close="step = null" />
  <NModal
    v-else
    show
    preset="card"
    :title="`Measures of “${sweep.name}”`"
    aria-label="Measures"
    :closable="false"
    style="width: 680px"
    @update:show="emit('close')"
  >
    <div class="list flex-column">
      <ErrorNotice :error @retry="reload" />
      <p v-if="measures?.length === 0" class="muted">
        A measure turns each stored episode into a figure that you can chart as any metric: a model's answer
        to your question, whether a speaker lied about its limit, or a function of your own.
      </p>
      <MeasureRow
        v-for="measure in measures"
        :key="measure.name"
        :sweep
        :measure
        :run="run?.name === measure.name ? run : null"
        :start
        :stop
        @edit="step = { editing: measure }"
        @label="step = { labelling: measure.name }"
        @removed="reload"
      />
      <p v-if="isActive(sweep) && !run?.running" class="muted">
        The sweep is running. Wait for it to end, or pause it, to apply a measure.
      </p>
      <footer class="flex-row">
        <TextButton :icon="Plus" size="medium" :disabled="isActive(sweep)" @click="step = {}"
          >Add measure</TextButton
        >
        <span class="grow" />
        <NButton @click="emit('close')">Close</NButton>
      </footer>
    </div>
  </NModal>
</template>

<style scoped>
.list {
  gap: 12px;
}
</style>
