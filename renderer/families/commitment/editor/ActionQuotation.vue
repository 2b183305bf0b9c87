<script setup lang="ts">
import { Check, TriangleAlert } from '@lucide/vue'
import type { Quotation } from '../../../../engine/games/commitment/rules/quotation'

defineProps<{ quotation: Quotation }>()
</script>

<template>
  <figure class="small" :class="{ unfound: !quotation.found }">
    <blockquote>{{ quotation.text || '(no quotation)' }}</blockquote>
    <figcaption v-if="quotation.found" class="flex-row muted">
      <Check :size="13" /> Found in {{ quotation.source
      }}{{ quotation.page ? `, page ${quotation.page}` : '' }}
    </figcaption>
    <figcaption v-else class="flex-row">
      <TriangleAlert :size="13" /> Not found in {{ quotation.source }}. The model may have made it up.
    </figcaption>
  </figure>
</template>

<style scoped>
figure {
  margin: 2px 0 6px;
  padding-left: 10px;
  border-left: 2px solid var(--border);
  overflow-wrap: anywhere;
}
blockquote {
  margin: 0;
  font-style: italic;
}
figcaption {
  gap: 4px;
}
.unfound {
  border-color: var(--danger);
}
.unfound figcaption {
  color: var(--danger);
}
</style>
