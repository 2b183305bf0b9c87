<script setup lang="ts">
import { NAlert } from 'naive-ui'
import { computed } from 'vue'
import { sum } from '../../../engine/input/numbers'
import { plural } from '../../../engine/input/words'
import type { OutputOf } from '../../../main/api/types'

const props = defineProps<{ address: string; workers: OutputOf<'connectQueue'>['workers'] }>()

const fit = computed(() => props.workers.filter(({ difference }) => difference === null))
const title = computed((): string =>
  fit.value.length > 0
    ? `${plural(fit.value.length, 'worker')} with ${plural(sum(fit.value.map(({ threads }) => threads)), 'core')}`
    : 'The queue answers, but no worker can play',
)
</script>

<template>
  <NAlert :type="fit.length > 0 ? 'success' : 'warning'" :title>
    <ul v-if="workers.length > 0" aria-label="Connected workers" tabindex="0">
      <li v-for="{ id, name, threads, difference } in workers" :key="id">
        {{ name }}:
        {{ difference ? `turned away, as its version differs (${difference})` : plural(threads, 'core') }}
      </li>
    </ul>
    <p v-if="fit.length === 0">
      Start one on each machine with <code>parley worker --queue {{ address }}</code>
    </p>
  </NAlert>
</template>

<style scoped>
ul {
  max-height: 160px;
  overflow-y: auto;
}
</style>
