<script setup lang="ts">
import { X } from '@lucide/vue'
import { NDrawer } from 'naive-ui'
import { describeFilters } from '../../../../experiments/analysis/axes'
import type { Question } from '../../../../experiments/analysis/view'
import type { Axis } from '../../../../experiments/spec/axes'
import IconButton from '../../../common/IconButton.vue'
import { useRouteState } from '../route-state'
import EpisodeTable from './EpisodeTable.vue'

defineProps<{ sweeps: number[]; revision: string; axes: Axis[]; question: Question }>()
const { state, leave } = useRouteState()

const close = (): unknown =>
  leave({
    episodes: undefined,
    figure: undefined,
    measure: undefined,
    sort: undefined,
    row: undefined,
    top: undefined,
  })
</script>

<template>
  <NDrawer
    :show="state.episodes !== undefined"
    width="min(1120px, 92vw)"
    aria-label="Episodes"
    @update:show="close"
  >
    <div v-if="state.episodes" class="sheet flex-column">
      <header>
        <div>
          <h2>Episodes</h2>
          <p class="muted">
            {{
              [state.figure, describeFilters(axes, state.episodes)].filter(Boolean).join('. ') ||
              'The whole sweep'
            }}
          </p>
        </div>
        <IconButton :icon="X" label="Close the episodes" @click="close" />
      </header>
      <EpisodeTable :sweeps :revision :filters="state.episodes" :question />
    </div>
  </NDrawer>
</template>

<style scoped>
.sheet {
  gap: 8px;
  height: 100%;
  padding: 14px 16px 10px;
  background: var(--surface);
}
header {
  display: flex;
  gap: 16px;
  justify-content: space-between;
}
p {
  max-height: 4.5em;
  overflow: auto;
  overflow-wrap: anywhere;
}
</style>
