<script setup lang="ts">
import { computed } from 'vue'
import { useRouter } from 'vue-router'
import { narrow, type Filters } from '../../../experiments/analysis/axes'
import { titleOf } from '../../../experiments/analysis/captions'
import { isEmpty, type Drawable } from '../../../experiments/analysis/charts'
import type { Mark } from '../../../experiments/analysis/charts/figure'
import { tableOf } from '../../../experiments/analysis/tables'
import type { TournamentResult } from '../../../experiments/analysis/tournament'
import NothingToShow from './NothingToShow.vue'
import PairedSummary from './PairedSummary.vue'
import { replayRoute } from './replay-route'
import ResultChart from './ResultChart.vue'
import ResultNotes from './ResultNotes.vue'
import ResultTable from './ResultTable.vue'

const props = defineProps<{ result: Exclude<Drawable, TournamentResult> }>()
const emit = defineEmits<{ episodes: [filters: Filters]; reset: [] }>()
const router = useRouter()

const table = computed(() => tableOf(props.result))
const nothing = computed((): string | null => {
  if (isEmpty(props.result)) return 'No episode passes these filters.'
  const { applies, metric } = props.result
  return applies
    ? null
    : `${metric.label} does not apply to these episodes. Choose another metric, or other filters.`
})

function follow({ levels, episodes }: Mark): void {
  if (episodes) void router.push(replayRoute(...episodes))
  else if (levels) emit('episodes', narrow(props.result.filters, levels))
}
</script>

<template>
  <NothingToShow v-if="nothing" :reason="nothing" @reset="emit('reset')" />
  <div v-else class="stack">
    <h2>{{ titleOf(result) }}</h2>
    <div class="figure">
      <ResultChart :result="result" @mark="follow" />
      <PairedSummary v-if="result.view === 'paired'" :comparison="result" />
    </div>
    <ResultNotes :result="result" />
    <ResultTable :table="table" :label="titleOf(result)" @episodes="(filters) => emit('episodes', filters)" />
  </div>
</template>

<style scoped>
.stack {
  display: flex;
  flex-direction: column;
  gap: 8px;
}
h2 {
  overflow-wrap: anywhere;
}
.figure {
  display: flex;
  flex-wrap: wrap;
  gap: 16px;
}
</style>
