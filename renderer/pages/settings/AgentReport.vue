<script setup lang="ts">
import { Check, X } from '@lucide/vue'
import { NTable } from 'naive-ui'
import { formatNumber, formatSigned } from '../../../engine/input/words'
import type { OutputOf } from '../../../main/api/types'

defineProps<{ report: OutputOf<'checkAgent'> }>()
</script>

<template>
  <div class="report small" role="status">
    <p v-for="{ title, fault } in report.findings" :key="title" :class="{ fault }">
      <component :is="fault ? X : Check" :size="14" role="img" :aria-label="fault ? 'failed' : 'passed'" />
      <span>{{ fault ? `Failed the check that it ${title}. ${fault}` : `It ${title}.` }}</span>
    </p>
    <NTable v-if="report.lenses.length > 0" size="small" class="numeric">
      <thead>
        <tr>
          <th>Lens</th>
          <th>Error against exact values</th>
          <th>Bias</th>
          <th>Time per decision</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="{ lens, error, bias, secondsPerDecision } in report.lenses" :key="lens">
          <td>{{ lens }}</td>
          <td>{{ formatNumber(error) }}</td>
          <td>{{ formatSigned(bias) }}</td>
          <td>{{ formatNumber(1000 * secondsPerDecision, 3) }} ms</td>
        </tr>
      </tbody>
    </NTable>
  </div>
</template>

<style scoped>
.report {
  display: grid;
  gap: 4px;
  margin: 0 6px 6px 0;
}
p {
  display: flex;
  gap: 6px;
  overflow-wrap: anywhere;
}
svg {
  flex: none;
  margin-top: 2px;
}
</style>
