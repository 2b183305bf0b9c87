<script setup lang="ts">
import { Lock, Skull } from '@lucide/vue'
import type { GoalKind } from '../../../../engine/games/commitment/rules/game'

defineProps<{ kind?: GoalKind; pill?: boolean }>()
</script>

<template>
  <span
    v-if="kind === 'all-or-nothing'"
    class="mark"
    role="img"
    aria-label="all-or-nothing"
    title="All-or-nothing"
  >
    <Lock :size="12" />
  </span>
  <span v-if="pill" class="mark" role="img" aria-label="poison pill" title="Poison pill"
    ><Skull :size="13"
  /></span>
</template>

<style scoped>
.mark {
  display: inline-flex;
  flex: none;
}
</style>
