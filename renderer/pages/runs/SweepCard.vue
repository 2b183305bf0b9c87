<script setup lang="ts">
import { ChartLine, ChevronDown, ChevronRight, Ellipsis, Pause, Play } from '@lucide/vue'
import { whenever } from '@vueuse/core'
import { NAlert, NButton, NTag, type TagProps } from 'naive-ui'
import { computed, ref } from 'vue'
import { PACK_ENDING } from '../../../engine/input/pack-file'
import { describeState, type ShownState } from '../../../experiments/analysis/sweep-state'
import type { Sweep } from '../../../main/api/types'
import { saveDownload } from '../../app/files'
import { isActive, useSweeps } from '../../app/sweeps'
import { useAction } from '../../app/useAction'
import IconButton from '../../common/IconButton.vue'
import type { MenuItem } from '../../common/menu'
import MenuButton from '../../common/MenuButton.vue'
import { openDraft } from '../design/open-draft'
import DeleteSweepDialog from './DeleteSweepDialog.vue'
import MeasuresDialog from './measures/MeasuresDialog.vue'
import { useNotes } from './notes'
import RenameSweepDialog from './RenameSweepDialog.vue'
import SweepDetails from './SweepDetails.vue'
import SweepProgress from './SweepProgress.vue'

const TAGS: Record<ShownState, TagProps['type']> = {
  queued: 'default',
  running: 'info',
  paused: 'warning',
  interrupted: 'error',
  complete: 'success',
  'partly failed': 'warning',
  failed: 'error',
}

const props = defineProps<{ sweep: Sweep }>()
const sweeps = useSweeps()
const { attempt, busy } = useAction()
const notes = useNotes()
const expanded = ref(false)
// Notes that could not be saved come back into sight.
whenever(
  () => notes.errorOf(props.sweep),
  () => (expanded.value = true),
  { immediate: true },
)
const dialog = ref<'measures' | 'rename' | 'delete' | null>(null)

const menu = computed((): MenuItem[] => {
  const { id, name, hasSpec } = props.sweep
  return [
    {
      label: 'Extend with seeds or agents…',
      disabled: !hasSpec,
      run: () => openDraft({ sweep: id, as: 'extension' }),
    },
    { label: 'Measures…', disabled: props.sweep.done === 0, run: () => (dialog.value = 'measures') },
    { label: 'Duplicate…', disabled: !hasSpec, run: () => openDraft({ sweep: id, as: 'copy' }) },
    {
      label: 'Save the spec…',
      disabled: !hasSpec,
      run: () => saveDownload('specFile', { id }, `${name}.yaml`),
    },
    { label: 'Pack for a co-author…', run: () => saveDownload('packFile', { id }, name + PACK_ENDING) },
    { label: 'Rename…', run: () => (dialog.value = 'rename') },
    { label: 'Notes and details', run: () => (expanded.value = true) },
    { label: 'Delete…', run: () => (dialog.value = 'delete') },
  ]
})
</script>

<template>
  <article class="panel" :aria-label="sweep.name">
    <IconButton
      :icon="expanded ? ChevronDown : ChevronRight"
      label="Notes and details"
      :aria-expanded="expanded"
      @click="expanded = !expanded"
    />
    <div class="summary">
      <header class="flex-row">
        <h2 class="clipped" :title="sweep.name">{{ sweep.name }}</h2>
        <NTag
          :type="sweep.hasSpec ? TAGS[describeState(sweep)] : 'default'"
          size="small"
          round
          :bordered="false"
          role="status"
        >
          {{ sweep.hasSpec ? describeState(sweep) : 'imported' }}
        </NTag>
        <span v-if="!expanded" class="muted clipped grow">{{ notes.textOf(sweep) }}</span>
      </header>
      <SweepProgress :sweep />
    </div>
    <div class="flex-row">
      <NButton v-if="isActive(sweep)" :disabled="busy" @click="attempt(() => sweeps.pause(sweep.id))">
        <template #icon><Pause :size="15" /></template>Pause
      </NButton>
      <NButton
        v-else-if="sweep.done < sweep.planned"
        :disabled="busy"
        @click="attempt(() => sweeps.start(sweep.id))"
      >
        <template #icon><Play :size="15" /></template
        >{{ sweep.state === 'complete' ? 'Retry failed' : 'Resume' }}
      </NButton>
      <NButton
        type="primary"
        secondary
        :disabled="sweep.done + sweep.failed === 0"
        @click="$router.push(`/compare?sweep=${sweep.id}`)"
      >
        <template #icon><ChartLine :size="15" /></template>Compare
      </NButton>
      <MenuButton :items="menu"><IconButton :icon="Ellipsis" label="More" /></MenuButton>
    </div>
    <NAlert v-if="sweep.state === 'interrupted'" class="wide" type="warning" :bordered="false">
      {{
        sweep.error ??
        'Parley stopped while this sweep ran. What was played is stored, and Resume plays the rest.'
      }}
    </NAlert>
    <SweepDetails v-if="expanded" class="wide" :sweep />
    <MeasuresDialog v-if="dialog === 'measures'" :sweep @close="dialog = null" />
    <RenameSweepDialog v-if="dialog === 'rename'" :sweep @close="dialog = null" />
    <DeleteSweepDialog v-if="dialog === 'delete'" :sweep @close="dialog = null" />
  </article>
</template>

<style scoped>
article {
  display: grid;
  grid-template-columns: auto minmax(0, 1fr) auto;
  gap: 12px;
  align-items: center;
  padding-left: 10px;
}
.summary {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 4px;
}
.wide {
  grid-column: 2 / -1;
}
</style>
