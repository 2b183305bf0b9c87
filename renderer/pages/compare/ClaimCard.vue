<script setup lang="ts">
import { Check, ChevronDown, ChevronRight, CircleHelp, X } from '@lucide/vue'
import { xor } from 'es-toolkit'
import { NButton, NTag } from 'naive-ui'
import { computed } from 'vue'
import type { Link } from '../../../experiments/analysis/sources'
import type { ShownClaim } from '../../../experiments/analysis/view'
import ResultTable from './ResultTable.vue'
import { useRouteState } from './route-state'

const VERDICTS = {
  held: { type: 'success', icon: Check },
  reversed: { type: 'error', icon: X },
  inconclusive: { type: 'warning', icon: CircleHelp },
} as const

const props = defineProps<{ claim: ShownClaim; place: number }>()
defineEmits<{ episodes: [link: Link] }>()

const { state, change } = useRouteState()
const unfolded = computed(() => state.value.claims?.includes(String(props.place)) ?? false)

function toggle(): void {
  const claims = xor(state.value.claims ?? [], [String(props.place)])
  void change({ claims: claims.length > 0 ? claims : undefined })
}
</script>

<template>
  <li>
    <header v-if="claim.judgements.length === 0" class="muted">
      <span class="untested">{{ claim.text }}</span>
      <span class="small">Not tested: it needs {{ claim.needs }}.</span>
    </header>
    <header v-else>
      <NButton text :aria-expanded="unfolded" @click="toggle">
        <template #icon><component :is="unfolded ? ChevronDown : ChevronRight" :size="16" /></template>
        {{ claim.text }}
      </NButton>
      <div class="verdicts">
        <NTag
          v-for="{ condition, verdict, tally } in claim.judgements"
          :key="condition"
          :type="VERDICTS[verdict].type"
          :bordered="false"
          :title="tally"
        >
          <template #icon><component :is="VERDICTS[verdict].icon" :size="14" /></template>
          {{ condition }}: <strong>{{ verdict }}</strong>
        </NTag>
      </div>
    </header>
    <div v-if="unfolded && claim.test" class="evidence flex-column">
      <p class="muted">Test: {{ claim.test }}</p>
      <template v-for="{ condition, tally, table } in claim.judgements" :key="condition">
        <h3>{{ condition }}: {{ tally }}</h3>
        <ResultTable
          :id="`${place} ${condition}`"
          :table
          :label="`Checks under ${condition}`"
          @episodes="(link) => $emit('episodes', link)"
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
  gap: 8px;
  padding: 6px 0 8px 24px;
}
</style>
