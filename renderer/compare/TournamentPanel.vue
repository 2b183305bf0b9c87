<script setup lang="ts">
import { computed } from 'vue'
import { narrow, type Filters } from '../../experiments/analysis/axes'
import { titleOf } from '../../experiments/analysis/captions'
import { sectionsOf } from '../../experiments/analysis/tables'
import type { TournamentResult } from '../../experiments/analysis/tournament'
import NothingToShow from './NothingToShow.vue'
import ResultChart from './ResultChart.vue'
import ResultNotes from './ResultNotes.vue'
import ResultTable from './ResultTable.vue'

const props = defineProps<{ result: TournamentResult }>()
const emit = defineEmits<{ episodes: [filters: Filters]; reset: [] }>()

const sections = computed(() => sectionsOf(props.result))
const nothing = computed((): string =>
  props.result.view === 'leaderboard'
    ? `No episode here has a value for ${props.result.metric.label}. Choose another metric, or other filters.`
    : 'This needs episodes in which two agents compete, and a metric that applies to them.',
)
</script>

<template>
  <NothingToShow v-if="!result.applies" :reason="nothing" @reset="emit('reset')" />
  <div v-else class="tournament">
    <h2>{{ titleOf(result) }}</h2>
    <ResultChart
      v-if="result.view !== 'bias'"
      :result="result"
      @mark="({ levels }) => levels && emit('episodes', narrow(result.filters, levels))"
    />
    <ResultNotes :result="result" />
    <section v-for="{ title, table } in sections" :key="title">
      <h3>{{ title }}</h3>
      <ResultTable
        :table="table"
        :label="`${titleOf(result)}: ${title}`"
        @episodes="(filters) => emit('episodes', filters)"
      />
    </section>
  </div>
</template>

<style scoped>
.tournament,
section {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 14px;
}
section {
  gap: 6px;
}
</style>
