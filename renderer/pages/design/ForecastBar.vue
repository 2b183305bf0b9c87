<script setup lang="ts">
import { CircleAlert, Info } from '@lucide/vue'
import { computed } from 'vue'
import { describeDemand } from '../../../engine/core/cost'
import { formatCount, formatDuration } from '../../../engine/input/words'
import type { OutputOf } from '../../../main/api/types'

const props = defineProps<{ preview: OutputOf<'previewSpec'> | null; fault: string | null; stale: boolean }>()

const figures = computed((): [string, string][] => {
  if (!props.preview) return []
  const { games, episodes, stored, seconds } = props.preview
  return [
    ['Games', formatCount(games)],
    ['Episodes', formatCount(episodes)],
    ['Already stored', formatCount(stored)],
    ['To play', formatCount(episodes - stored)],
    ['Estimated time', stored === episodes ? 'none' : `about ${formatDuration(seconds)}`],
  ]
})

const notices = computed((): string[] =>
  props.preview
    ? [
        ...(props.preview.models ? [describeDemand(props.preview.models)] : []),
        ...(props.preview.extendsSweep ? [`This adds to the sweep “${props.preview.name}”.`] : []),
        ...props.preview.notices,
      ]
    : [],
)
</script>

<template>
  <footer class="flex-row" aria-label="Before running" :aria-busy="stale">
    <div v-if="fault" class="remarks flex-row fault" role="status">
      <CircleAlert :size="16" />
      <p>{{ fault }}</p>
    </div>
    <template v-else>
      <dl class="numeric">
        <div v-for="[label, figure] in figures" :key="label">
          <dt class="muted small">{{ label }}</dt>
          <dd>{{ figure }}</dd>
        </div>
      </dl>
      <div class="remarks flex-row muted small">
        <Info v-if="notices.length > 0" :size="16" />
        <p>{{ notices.join('\n') }}</p>
      </div>
    </template>
    <slot />
  </footer>
</template>

<style scoped>
footer {
  gap: 24px;
  height: 64px;
  padding: 0 16px;
  border-top: 1px solid var(--border);
  background: var(--surface);
}
dl {
  display: flex;
  gap: 26px;
  white-space: nowrap;
}
dd {
  font-size: 16px;
  font-weight: 600;
  line-height: 1.2;
}
.remarks {
  flex: 1;
  min-width: 0;
}
svg {
  flex: none;
}
p {
  max-height: 58px;
  overflow: auto;
  overflow-wrap: anywhere;
  white-space: pre-line;
}
</style>
