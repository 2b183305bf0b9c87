<script setup lang="ts">
import { ArrowDown, ArrowUp } from '@lucide/vue'
import type { Ordering } from '../../../../experiments/analysis/episode-order'
import type { EpisodeColumn } from './columns'
import { HEAD_HEIGHT } from './useRowWindow'

const props = defineProps<{ columns: EpisodeColumn[]; ordering?: Ordering }>()
defineEmits<{ sort: [ordering: Ordering] }>()

const sorting = (name: string): 'ascending' | 'descending' | undefined =>
  props.ordering?.by !== name ? undefined : props.ordering.descending ? 'descending' : 'ascending'
</script>

<template>
  <div role="row" aria-rowindex="1" class="head" :style="{ height: `${HEAD_HEIGHT}px` }">
    <div
      v-for="{ name, title, numeric } in columns"
      :key="name"
      role="columnheader"
      :aria-sort="sorting(name)"
    >
      <button
        class="bare flex-row"
        :class="{ numeric }"
        @click="$emit('sort', { by: name, descending: sorting(name) === 'ascending' })"
      >
        {{ title }}
        <component :is="ordering?.descending ? ArrowDown : ArrowUp" v-if="sorting(name)" :size="14" />
      </button>
    </div>
  </div>
</template>

<style scoped>
.head {
  display: grid;
  grid-template-columns: var(--columns);
  border-bottom: 1px solid var(--border);
  background: var(--raised);
}
button {
  gap: 4px;
  width: 100%;
  height: 100%;
  padding: 0 8px;
  font-size: 12px;
  font-weight: 600;
  line-height: 1.2;
}
button.numeric {
  justify-content: end;
  text-align: right;
}
button:hover {
  color: var(--accent);
}
.head button:focus-visible {
  outline-offset: -2px;
}
svg {
  flex: none;
}
</style>
