<script setup lang="ts">
import { NButton } from 'naive-ui'
import type { Component } from 'vue'

// A small button with an icon before its text.
defineProps<{ icon: Component }>()
</script>

<template>
  <NButton size="small">
    <template #icon><component :is="icon" :size="14" /></template>
    <slot />
  </NButton>
</template>
