<script setup lang="ts">
import { NDrawer, NDrawerContent, NTag } from 'naive-ui'
import { numberFormat } from '../../engine/input/words'
import type { OutputOf } from '../../main/api/types'

defineProps<{ measures: OutputOf<'episodeMeasures'> }>()
const open = defineModel<boolean>('show', { required: true })
const formatAmount = numberFormat({ maximumFractionDigits: 2 })
</script>

<template>
  <NDrawer v-model:show="open" :width="520" aria-label="Measures">
    <NDrawerContent title="Measures of this episode" closable>
      <section
        v-for="({ name, description, modelLabelled, answers }, place) in measures"
        :key="place"
        class="flex-column selectable"
        :aria-label="name"
      >
        <header class="flex-row">
          <h2>{{ name }}</h2>
          <NTag v-if="modelLabelled" size="small" round :bordered="false">model-labelled</NTag>
        </header>
        <p class="muted small">{{ description }}</p>
        <p v-if="answers.length === 0">This episode has not been measured yet.</p>
        <div v-for="{ seat, answer, reason, claims, label } in answers" :key="seat ?? ''">
          <strong>{{ seat === null ? answer : `${seat}: ${answer}` }}</strong>
          <span v-if="label !== null" class="muted"> (hand label: {{ label }})</span>
          <p class="reason">{{ reason }}</p>
          <ul v-if="claims?.length">
            <li v-for="(claim, number) in claims" :key="number">
              “<bdi>{{ claim.quotation }}</bdi
              >” (message {{ claim.message }}) claims {{ claim.form }} {{ formatAmount(claim.amount) }}. The
              true limit was {{ formatAmount(claim.limit) }}:
              <strong>{{ claim.verdict }}</strong>
            </li>
          </ul>
        </div>
      </section>
    </NDrawerContent>
  </NDrawer>
</template>

<style scoped>
section {
  gap: 6px;
  margin-bottom: 20px;
  overflow-wrap: anywhere;
}
.reason {
  white-space: pre-wrap;
  unicode-bidi: plaintext;
}
ul {
  margin: 4px 0 0;
  padding-left: 18px;
}
</style>
