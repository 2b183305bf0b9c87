<script setup lang="ts">
import type { Filters } from '../../../experiments/analysis/axes'
import { titleOf } from '../../../experiments/analysis/captions'
import type { Result } from '../../../experiments/analysis/question'
import { sectionsOf } from '../../../experiments/analysis/tables'
import ResultNotes from './ResultNotes.vue'
import ResultTable from './ResultTable.vue'

defineProps<{ result: Result }>()
defineEmits<{ episodes: [filters: Filters] }>()
</script>

<template>
  <div class="sections">
    <h2>{{ titleOf(result) }}</h2>
    <slot name="chart" />
    <ResultNotes :result="result" />
    <section v-for="{ title, table } in sectionsOf(result)" :key="title">
      <h3>{{ title }}</h3>
      <ResultTable
        :table="table"
        :label="`${titleOf(result)}: ${title}`"
        @episodes="(filters) => $emit('episodes', filters)"
      />
    </section>
  </div>
</template>

<style scoped>
.sections,
section {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 14px;
}
section {
  gap: 6px;
}
</style>
