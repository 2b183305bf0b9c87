<script setup lang="ts">
import { NButton, NEmpty } from 'naive-ui'

defineProps<{ reason: string }>()
defineEmits<{ reset: [] }>()
</script>

<template>
  <NEmpty :description="reason">
    <template #extra><NButton @click="$emit('reset')">Reset the axes and filters</NButton></template>
  </NEmpty>
</template>

<style scoped>
.n-empty {
  justify-content: center;
  max-width: 480px;
  height: 100%;
  margin: 0 auto;
  text-align: center;
}
</style>
