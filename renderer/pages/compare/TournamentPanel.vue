<script setup lang="ts">
import { computed } from 'vue'
import { narrow, type Filters } from '../../../experiments/analysis/axes'
import type { TournamentResult } from '../../../experiments/analysis/tournament'
import NothingToShow from './NothingToShow.vue'
import ResultChart from './ResultChart.vue'
import ResultSections from './ResultSections.vue'

const props = defineProps<{ result: TournamentResult }>()
const emit = defineEmits<{ episodes: [filters: Filters]; reset: [] }>()

const nothing = computed((): string =>
  props.result.view === 'leaderboard'
    ? `No episode here has a value for ${props.result.metric.label}. Choose another metric, or other filters.`
    : 'This needs episodes in which two agents compete, and a metric that applies to them.',
)
</script>

<template>
  <NothingToShow v-if="!result.applies" :reason="nothing" @reset="emit('reset')" />
  <ResultSections v-else :result="result" @episodes="(filters) => emit('episodes', filters)">
    <template #chart>
      <ResultChart
        v-if="result.view !== 'bias'"
        :result="result"
        @mark="({ levels }) => levels && emit('episodes', narrow(result.filters, levels))"
      />
    </template>
  </ResultSections>
</template>
