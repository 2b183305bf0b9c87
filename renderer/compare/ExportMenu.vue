<script setup lang="ts">
import { Download } from '@lucide/vue'
import { NButton, NDropdown, type DropdownOption } from 'naive-ui'
import { computed, ref } from 'vue'
import { isEmpty, printedChart } from '../../experiments/analysis/charts'
import type { Question, Result } from '../../experiments/analysis/question'
import type { Sweep } from '../../main/api/types'
import { call } from '../app/api'
import { saveDownload, saveFile } from '../app/files'
import { useAction } from '../app/useAction'
import { figurePng } from './figure-png'

const props = defineProps<{
  sweep: Sweep
  sweeps: number[]
  question: Question | null
  result: Result | null
}>()
const { attempt, busy } = useAction()
const open = ref(false)

const drawable = computed(() =>
  props.result && props.result.view !== 'claims' && !isEmpty(props.result) ? props.result : null,
)

function fileName(extension: string): string {
  const { view, metric } = props.question!
  return `${props.sweep.name}-${view === 'claims' ? view : `${metric}-${view}`}.${extension}`
}

async function saveView(format: 'svg' | 'csv' | 'latex', extension: string = format): Promise<void> {
  const name = fileName(extension)
  await saveFile(name, await call('reportFile', { sweeps: props.sweeps, question: props.question!, format }))
}

const savePng = async (): Promise<void> =>
  saveFile(fileName('png'), await figurePng(printedChart(drawable.value!)))

const saveReport = async (): Promise<void> =>
  saveFile(`${props.sweep.name}.html`, await call('reportFile', { sweeps: props.sweeps, format: 'html' }))

const saveEpisodes = (format: 'csv' | 'jsonl'): Promise<void> =>
  saveDownload('episodesFile', { sweep: props.sweep.id, format }, `${props.sweep.name}.${format}`)

const item = (label: string, save: () => Promise<void>, possible: unknown = true): DropdownOption => ({
  ...{ key: label, label, save, disabled: !possible },
  props: { role: 'menuitem', 'aria-disabled': !possible },
})

const options = computed((): DropdownOption[] => [
  item('Figure as SVG', () => saveView('svg'), drawable.value),
  item('Figure as PNG', savePng, drawable.value),
  item('Table as CSV', () => saveView('csv'), props.result),
  item('Table as LaTeX', () => saveView('latex', 'tex'), props.result),
  { key: 'divider', type: 'divider' },
  item('Whole report as HTML', saveReport),
  item('All episodes as CSV', () => saveEpisodes('csv')),
  item('All episodes as JSON Lines', () => saveEpisodes('jsonl')),
])

const choose = (_: string, { save }: DropdownOption): unknown => attempt(save as () => Promise<void>)
</script>

<template>
  <NDropdown
    v-model:show="open"
    trigger="click"
    placement="bottom-end"
    :options="options"
    :menu-props="() => ({ role: 'menu' })"
    @select="choose"
  >
    <NButton type="primary" aria-haspopup="menu" :aria-expanded="open" :loading="busy">
      <template #icon><Download :size="16" /></template>
      Export
    </NButton>
  </NDropdown>
</template>
