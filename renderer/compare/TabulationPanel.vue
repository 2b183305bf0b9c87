<script setup lang="ts">
import type { Filters } from '../../experiments/analysis/axes'
import type { Tabulation } from '../../experiments/analysis/frontier/views'
import NothingToShow from './NothingToShow.vue'
import ResultNotes from './ResultNotes.vue'
import ResultTable from './ResultTable.vue'

defineProps<{ result: Tabulation }>()
const emit = defineEmits<{ episodes: [filters: Filters]; reset: [] }>()
</script>

<template>
  <NothingToShow
    v-if="result.sections.length === 0"
    reason="No episode in which one seat switches agent passes these filters."
    @reset="emit('reset')"
  />
  <div v-else class="tabulation">
    <h2>{{ result.title }}</h2>
    <ResultNotes :result="result" />
    <section v-for="{ title, table } in result.sections" :key="title">
      <h3>{{ title }}</h3>
      <ResultTable
        :table="table"
        :label="`${result.title}: ${title}`"
        @episodes="(filters) => emit('episodes', filters)"
      />
    </section>
  </div>
</template>

<style scoped>
.tabulation,
section {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 14px;
}
section {
  gap: 6px;
}
</style>
