<script setup lang="ts">
import { NAlert, NButton } from 'naive-ui'

defineProps<{ error: Error | null; title?: string; onRetry?: () => unknown }>()
</script>

<template>
  <NAlert v-if="error" type="error" :title>
    <p>{{ error.message }}</p>
    <NButton v-if="onRetry" size="small" @click="onRetry()">Try again</NButton>
  </NAlert>
</template>

<style scoped>
p {
  overflow-wrap: anywhere;
  white-space: pre-line;
}
.n-button {
  margin-top: 8px;
}
</style>
