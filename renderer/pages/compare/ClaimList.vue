<script setup lang="ts">
import { computed } from 'vue'
import type { Filters } from '../../../experiments/analysis/axes'
import { titleOf } from '../../../experiments/analysis/captions'
import type { Claims } from '../../../experiments/analysis/claims'
import ClaimCard from './ClaimCard.vue'
import ResultNotes from './ResultNotes.vue'
import { useRouteState } from './route-state'

defineProps<{ claims: Claims }>()
defineEmits<{ episodes: [filters: Filters, metric: string] }>()

const { state, change } = useRouteState()
const unfolded = computed(() => state.value.claims?.map(Number) ?? [])

function toggle(place: number): void {
  const places = unfolded.value.includes(place)
    ? unfolded.value.filter((p) => p !== place)
    : [...unfolded.value, place]
  void change({ claims: places.length > 0 ? places.map(String) : undefined })
}
</script>

<template>
  <div class="claims">
    <h2>{{ titleOf(claims) }}</h2>
    <ResultNotes :result="claims" />
    <ul aria-label="Claims">
      <ClaimCard
        v-for="(claim, place) in claims.claims"
        :key="claim.text"
        :claim="claim"
        :unfolded="unfolded.includes(place)"
        @toggle="toggle(place)"
        @episodes="(filters, metric) => $emit('episodes', filters, metric)"
      />
    </ul>
  </div>
</template>

<style scoped>
.claims {
  display: flex;
  flex-direction: column;
  gap: 8px;
  max-width: 1280px;
  margin: 0 auto;
}
ul {
  margin: 4px 0 0;
  padding: 0;
  border: 1px solid var(--border);
  border-radius: 8px;
  list-style: none;
}
</style>
