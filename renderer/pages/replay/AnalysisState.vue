<script setup lang="ts">
import { NButton } from 'naive-ui'
import ErrorNotice from '../../common/ErrorNotice.vue'
import type { Analysis } from './analyst'
import WorkNotice from './WorkNotice.vue'

// Stands in for a result that is not there: at work, failed or cancelled.
defineProps<{ analysis: Analysis<unknown>; doing: string }>()
</script>

<template>
  <WorkNotice v-if="analysis.busy.value" :doing @cancel="analysis.cancel" />
  <ErrorNotice v-else-if="analysis.error.value" :error="analysis.error.value" :on-retry="analysis.retry" />
  <div v-else-if="!analysis.result.value" class="inline muted small">
    <span class="grow">{{ doing }} was cancelled.</span>
    <NButton size="tiny" @click="analysis.retry">Start again</NButton>
  </div>
</template>
