<script setup lang="ts">
import type { Filters } from '../../../experiments/analysis/axes'
import type { Tabulation } from '../../../experiments/analysis/frontier/views'
import NothingToShow from './NothingToShow.vue'
import ResultSections from './ResultSections.vue'

defineProps<{ result: Tabulation }>()
const emit = defineEmits<{ episodes: [filters: Filters]; reset: [] }>()
</script>

<template>
  <NothingToShow
    v-if="result.sections.length === 0"
    reason="No episode in which one seat switches agent passes these filters."
    @reset="emit('reset')"
  />
  <ResultSections v-else :result="result" @episodes="(filters) => emit('episodes', filters)" />
</template>
