<script setup lang="ts">
import { NAlert } from 'naive-ui'
import { captionOf } from '../../experiments/analysis/captions'
import type { Result } from '../../experiments/analysis/question'

defineProps<{ result: Result }>()
</script>

<template>
  <p class="muted small">{{ captionOf(result) }}</p>
  <NAlert
    v-for="caveat in result.caveats"
    :key="caveat"
    type="warning"
    role="note"
    :show-icon="false"
    :bordered="false"
  >
    <p class="small">{{ caveat }}</p>
  </NAlert>
</template>

<style scoped>
p {
  overflow-wrap: anywhere;
}
.n-alert :deep(.n-alert-body) {
  padding: 6px 12px;
}
</style>
