<script setup lang="ts">
import { NButton, NSpin } from 'naive-ui'

defineProps<{ doing: string }>()
defineEmits<{ cancel: [] }>()
</script>

<template>
  <div class="inline muted small">
    <NSpin :size="14" />
    <span class="grow">{{ doing }}…</span>
    <NButton size="tiny" @click="$emit('cancel')">Cancel</NButton>
  </div>
</template>
