<script setup lang="ts">
import { List } from '@lucide/vue'
import { NPagination, NTable } from 'naive-ui'
import { computed, ref } from 'vue'
import type { Filters } from '../../../experiments/analysis/axes'
import type { TextTable } from '../../../experiments/analysis/tables'
import IconButton from '../../common/IconButton.vue'

const PAGE = 25

const props = defineProps<{ table: TextTable; label: string }>()
defineEmits<{ episodes: [filters: Filters, metric?: string] }>()

const wanted = ref(1)
const pages = computed(() => Math.max(1, Math.ceil(props.table.rows.length / PAGE)))
const first = computed(() => (Math.min(wanted.value, pages.value) - 1) * PAGE)
const rows = computed(() => props.table.rows.slice(first.value, first.value + PAGE))

const nameOf = (cells: string[]): string =>
  cells.filter((cell, i) => cell && !props.table.columns[i].numeric).join(', ') || 'this row'
</script>

<template>
  <div class="scrolls">
    <NTable size="small" :bordered="false" :aria-label="label">
      <thead>
        <tr>
          <th v-for="({ title, numeric }, i) in table.columns" :key="i" scope="col" :class="{ numeric }">
            {{ title }}
          </th>
          <th scope="col" aria-label="Episodes" />
        </tr>
      </thead>
      <tbody>
        <tr
          v-for="({ cells, filters, metric }, row) in rows"
          :key="row"
          @click="filters && $emit('episodes', filters, metric)"
        >
          <td v-for="(cell, i) in cells" :key="i" :class="{ numeric: table.columns[i].numeric }">
            {{ cell }}
          </td>
          <td class="action"><IconButton :icon="List" :label="`Episodes of ${nameOf(cells)}`" /></td>
        </tr>
      </tbody>
    </NTable>
  </div>
  <NPagination v-if="pages > 1" v-model:page="wanted" :page-count="pages" simple />
</template>

<style scoped>
.scrolls {
  overflow-x: auto;
}
.n-table {
  font-size: 12px;
}
.n-table :is(th, td) {
  padding: 2px 8px;
}
.n-table th {
  padding-block: 6px;
  font-weight: 600;
  white-space: normal;
}
.n-table .numeric {
  text-align: right;
}
td.numeric {
  white-space: nowrap;
}
.n-table .action {
  width: 36px;
  padding: 2px 4px;
  line-height: 1;
}
tbody tr {
  cursor: pointer;
}
.n-table tbody tr:hover td {
  background: var(--raised);
}
</style>
