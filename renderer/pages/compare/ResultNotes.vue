<script setup lang="ts">
import { captionOf } from '../../../experiments/analysis/captions'
import type { Result } from '../../../experiments/analysis/question'

defineProps<{ result: Result }>()
</script>

<template>
  <p class="muted small">{{ captionOf(result) }}</p>
  <p v-for="caveat in result.caveats" :key="caveat" role="note" class="caveat small">{{ caveat }}</p>
</template>

<style scoped>
p {
  overflow-wrap: anywhere;
}
.caveat {
  padding: 6px 12px;
  border-radius: 6px;
  background: var(--accent-soft);
}
</style>
