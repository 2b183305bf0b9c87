<script setup lang="ts">
import { NAlert } from 'naive-ui'
import { plural } from '../../../engine/input/words'
import type { Sweep } from '../../../main/api/types'
import { useCall } from '../../app/api'
import ErrorNotice from '../../common/ErrorNotice.vue'
import NotesBox from './NotesBox.vue'

const props = defineProps<{ sweep: Sweep }>()
const { id } = props.sweep
const { data, error, reload } = useCall(
  'sweepDetails',
  () => ({ id }),
  () => [props.sweep.planned, props.sweep.failed, props.sweep.name],
)
</script>

<template>
  <div class="details">
    <section class="flex-column">
      <h3>Notes</h3>
      <NotesBox :sweep />
      <NAlert v-for="{ reason, count } in data?.failures" :key="reason" type="error" :bordered="false">
        {{ plural(count, 'episode') }} failed: {{ reason }}
      </NAlert>
    </section>
    <section class="flex-column">
      <ErrorNotice :error @retry="reload" />
      <template v-if="data?.spec">
        <h3>
          Resolved spec <span class="muted small">run with Parley {{ data.versions.join(' and ') }}</span>
        </h3>
        <pre tabindex="0">{{ data.spec }}</pre>
      </template>
    </section>
  </div>
</template>

<style scoped>
.details {
  display: grid;
  grid-template-columns: repeat(2, minmax(0, 1fr));
  gap: 16px;
}
section {
  gap: 6px;
}
h3 span {
  font-weight: 400;
}
pre {
  max-height: 260px;
  margin: 0;
  overflow: auto;
  padding: 8px 10px;
  border-radius: 6px;
  background: var(--raised);
}
</style>
