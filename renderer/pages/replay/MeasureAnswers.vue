<script setup lang="ts">
import { Ruler } from '@lucide/vue'
import { NDrawer, NDrawerContent, NTag } from 'naive-ui'
import { ref } from 'vue'
import { numberFormat } from '../../../engine/input/words'
import { useCall } from '../../app/api'
import TextButton from '../../common/TextButton.vue'
import { useSession } from './session'

const { loaded, lines } = useSession()
const open = ref(false)
const formatAmount = numberFormat({ maximumFractionDigits: 2 })
const { data: measures } = useCall('episodeMeasures', () =>
  loaded.trunk.saved ? null : { key: loaded.trunk.key },
)
</script>

<template>
  <!-- A branch went another way than the episode that was measured. -->
  <template v-if="measures?.length && lines.shown.value.id === null">
    <TextButton :icon="Ruler" @click="open = true">Measures</TextButton>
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
            <p>{{ reason }}</p>
            <ul v-if="claims?.length">
              <li v-for="(claim, number) in claims" :key="number">
                “{{ claim.quotation }}” (message {{ claim.message }}) claims {{ claim.form }}
                {{ formatAmount(claim.amount) }}. The true limit was {{ formatAmount(claim.limit) }}:
                <strong>{{ claim.verdict }}</strong>
              </li>
            </ul>
          </div>
        </section>
      </NDrawerContent>
    </NDrawer>
  </template>
</template>

<style scoped>
section {
  gap: 6px;
  margin-bottom: 20px;
  overflow-wrap: anywhere;
}
ul {
  margin: 4px 0 0;
  padding-left: 18px;
}
</style>
