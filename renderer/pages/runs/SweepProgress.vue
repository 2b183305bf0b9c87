<script setup lang="ts">
import { NProgress } from 'naive-ui'
import { computed } from 'vue'
import { formatCount, formatDuration, plural } from '../../../engine/input/words'
import type { Sweep } from '../../../main/api/types'

const props = defineProps<{ sweep: Sweep }>()

const summary = computed((): string => {
  const { planned, done, failed, secondsLeft, state, createdAt, spending } = props.sweep
  return [
    done === planned ? plural(planned, 'episode') : `${formatCount(done)} of ${plural(planned, 'episode')}`,
    failed > 0 && `${formatCount(failed)} failed`,
    spending && `spent ${spending}`,
    secondsLeft !== null && `about ${formatDuration(secondsLeft)} left`,
    state === 'queued' && 'waiting for the sweeps before it',
    state === 'complete' &&
      `created ${new Date(createdAt).toLocaleString('en-GB', { dateStyle: 'medium', timeStyle: 'short' })}`,
  ]
    .filter(Boolean)
    .join(' · ')
})
</script>

<template>
  <p class="muted numeric">{{ summary }}</p>
  <p v-if="sweep.wait" role="status" class="loss">
    {{ sweep.wait.reason }}.
    {{
      sweep.wait.indefinite
        ? 'Waiting'
        : `Waiting until ${new Date(sweep.wait.until).toLocaleTimeString('en-GB')}`
    }}.
  </p>
  <NProgress
    v-if="sweep.state !== 'complete'"
    :percentage="(100 * (sweep.done + sweep.failed)) / sweep.planned"
    :processing="sweep.state === 'running'"
    :color="sweep.state === 'running' ? undefined : 'var(--muted)'"
    :show-indicator="false"
    :height="6"
    :aria-label="`Progress of ${sweep.name}`"
  />
</template>
