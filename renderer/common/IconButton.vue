<script setup lang="ts">
import { NButton } from 'naive-ui'
import type { Component } from 'vue'

defineProps<{ icon: Component; label: string }>()
</script>

<template>
  <NButton quaternary size="small" :aria-label="label" :title="label" style="padding: 0 6px">
    <component :is="icon" :size="16" />
  </NButton>
</template>
