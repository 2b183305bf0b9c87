<script setup lang="ts">
import { NTag } from 'naive-ui'
import { describeCall } from '../../../engine/core/models'
import { REPLY_FAULTS } from '../../../engine/core/question'
import type { OutputOf } from '../../../main/api/types'

defineProps<{ call: OutputOf<'modelCalls'>[number] }>()
</script>

<template>
  <article :aria-label="`${call.seat}, attempt ${call.attempt}`">
    <header>
      <h3>{{ call.seat }}, attempt {{ call.attempt }}</h3>
      <NTag size="small" :bordered="false" :type="call.fault ? 'warning' : 'info'">
        {{ call.fault ? `${REPLY_FAULTS[call.fault]} reply` : 'Used' }}
      </NTag>
    </header>
    <p class="muted small numeric">{{ describeCall(call) }}</p>
    <details>
      <summary class="small">Prompt</summary>
      <template v-for="({ role, content }, place) in call.messages" :key="place">
        <p class="muted small">{{ role }}</p>
        <pre>{{ content }}</pre>
      </template>
    </details>
    <pre v-if="call.text.trim()" class="reply" tabindex="0">{{ call.text }}</pre>
    <p v-if="call.reason" class="small loss">Not used. {{ call.reason }}</p>
  </article>
</template>

<style scoped>
article {
  display: grid;
  gap: 5px;
  margin-bottom: 20px;
  overflow-wrap: anywhere;
}
header {
  display: flex;
  gap: 8px;
  justify-content: space-between;
}
summary {
  cursor: pointer;
}
pre {
  margin: 0 0 4px;
  padding: 8px 10px;
  border-radius: 6px;
  background: var(--raised);
  white-space: pre-wrap;
}
.reply {
  max-height: 260px;
  overflow: auto;
}
</style>
