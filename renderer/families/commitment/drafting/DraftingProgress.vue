<script setup lang="ts">
import { useTimestamp } from '@vueuse/core'
import { NAlert, NButton, NProgress, NStep, NSteps } from 'naive-ui'
import { computed } from 'vue'
import { formatDuration, plural } from '../../../../engine/input/words'
import type { DraftingStatus } from '../../../../main/api/drafting'
import { useAction } from '../../../app/useAction'
import { useDrafting } from './drafting'

const props = defineProps<{ status: DraftingStatus }>()

const STEPS = { actions: 'Actions', goals: 'Goals', utilities: 'Utilities' }
const drafting = useDrafting()
const { attempt, busy } = useAction()
const now = useTimestamp()

const step = computed((): number => Object.keys(STEPS).indexOf(props.status.progress?.stage ?? 'actions') + 1)
const share = computed(
  (): number => (props.status.progress?.answered ?? 0) / (props.status.progress?.total ?? 1),
)
const count = computed((): string => {
  if (!props.status.progress) return 'Starting…'
  const { answered, total, reused } = props.status.progress
  const saved = reused > 0 ? ` ${plural(reused, 'reply', 'replies')} came from the earlier attempt.` : ''
  return `${answered} of ${total} questions answered.${saved}`
})
const wait = computed((): string | undefined => {
  const { reason, until, indefinite } = props.status.wait ?? { until: 0 }
  if (indefinite) return `${reason}. Waiting.`
  return until > now.value ? `${reason}. Waiting ${formatDuration((until - now.value) / 1000)}.` : undefined
})
</script>

<template>
  <div class="progress flex-column">
    <NSteps :current="step" size="small">
      <NStep v-for="title in STEPS" :key="title" :title />
    </NSteps>
    <NProgress :percentage="100 * share" :show-indicator="false" processing aria-label="Drafting" />
    <p role="status">{{ count }}</p>
    <NAlert v-if="wait" type="warning" :bordered="false">{{ wait }}</NAlert>
    <p v-for="notice in status.notices" :key="notice" class="muted small">{{ notice }}</p>
    <footer>
      <p class="muted small">You can close this. The game joins your library when it is ready.</p>
      <NButton size="small" :loading="busy" @click="attempt(drafting.cancel)">Cancel drafting</NButton>
    </footer>
  </div>
</template>

<style scoped>
.progress {
  gap: 14px;
  padding-top: 8px;
}
footer {
  display: flex;
  align-items: center;
  justify-content: space-between;
}
</style>
