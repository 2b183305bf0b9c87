<script setup lang="ts">
import { Check, ChevronDown, ChevronRight, CircleHelp, X } from '@lucide/vue'
import { NButton, NTag } from 'naive-ui'
import type { Filters } from '../../../experiments/analysis/axes'
import type { JudgedClaim } from '../../../experiments/analysis/claims'
import { checksTable, describeChecks } from '../../../experiments/analysis/tables'
import ResultTable from './ResultTable.vue'

const VERDICTS = {
  held: { type: 'success', icon: Check },
  reversed: { type: 'error', icon: X },
  inconclusive: { type: 'warning', icon: CircleHelp },
} as const

defineProps<{ claim: JudgedClaim; unfolded: boolean }>()
defineEmits<{ toggle: []; episodes: [filters: Filters, metric: string] }>()
</script>

<template>
  <li>
    <header v-if="claim.judgements.length === 0" class="muted">
      <span class="untested">{{ claim.text }}</span>
      <span class="small">Not tested: it needs {{ claim.needs }}.</span>
    </header>
    <header v-else>
      <NButton text :aria-expanded="unfolded" @click="$emit('toggle')">
        <template #icon><component :is="unfolded ? ChevronDown : ChevronRight" :size="16" /></template>
        {{ claim.text }}
      </NButton>
      <div class="verdicts">
        <NTag
          v-for="{ condition, verdict, checks } in claim.judgements"
          :key="condition"
          :type="VERDICTS[verdict].type"
          :bordered="false"
          :title="describeChecks(checks)"
        >
          <template #icon><component :is="VERDICTS[verdict].icon" :size="14" /></template>
          {{ condition }}: <strong>{{ verdict }}</strong>
        </NTag>
      </div>
    </header>
    <div v-if="unfolded && claim.test" class="evidence">
      <p class="muted">Test: {{ claim.test }}</p>
      <template v-for="{ condition, checks } in claim.judgements" :key="condition">
        <h3>{{ condition }}: {{ describeChecks(checks) }}</h3>
        <ResultTable
          :table="checksTable(checks)"
          :label="`Checks under ${condition}`"
          @episodes="(filters, row) => $emit('episodes', filters, checks[row].metric.name)"
        />
      </template>
    </div>
  </li>
</template>

<style scoped>
li {
  padding: 8px 14px;
}
li + li {
  border-top: 1px solid var(--border);
}
header {
  display: flex;
  flex-wrap: wrap;
  gap: 4px 16px;
  align-items: center;
  justify-content: space-between;
  min-height: 28px;
}
header .n-button {
  flex: 1 0 auto;
  justify-content: start;
  min-height: 28px;
  font-weight: 600;
}
.untested {
  padding-left: 24px;
}
.verdicts {
  display: flex;
  flex-wrap: wrap;
  gap: 6px;
}
.n-tag {
  gap: 4px;
  min-width: 180px;
}
.evidence {
  display: flex;
  flex-direction: column;
  gap: 8px;
  padding: 6px 0 8px 24px;
}
</style>
