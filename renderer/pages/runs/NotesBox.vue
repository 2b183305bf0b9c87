<script setup lang="ts">
import { NInput } from 'naive-ui'
import { computed } from 'vue'
import { ConflictError } from '../../../engine/input/errors'
import type { Sweep } from '../../../main/api/types'
import ConflictNotice from '../../common/ConflictNotice.vue'
import ErrorNotice from '../../common/ErrorNotice.vue'
import { useNotes, type Keeping } from './notes'

const props = defineProps<{ sweep: Sweep }>()

const notes = useNotes()
const error = computed((): Error | null => notes.errorOf(props.sweep) ?? null)
const settle = (keeping: Keeping): void => notes.settle(props.sweep, keeping)
</script>

<template>
  <NInput
    :value="notes.textOf(sweep)"
    type="textarea"
    placeholder="What this sweep is for, and what it showed. Saved as you type."
    :autosize="{ minRows: 4, maxRows: 10 }"
    :input-props="{ 'aria-label': 'Notes' }"
    @update:value="notes.type(sweep, $event)"
  />
  <ConflictNotice
    v-if="error instanceof ConflictError"
    :error
    @both="settle('both')"
    @mine="settle('mine')"
    @theirs="settle('theirs')"
  >
    <blockquote tabindex="0" aria-label="The other version">{{ sweep.notes }}</blockquote>
  </ConflictNotice>
  <ErrorNotice
    v-else
    :error
    title="The notes are not saved"
    @retry="notes.type(sweep, notes.textOf(sweep))"
  />
</template>

<style scoped>
blockquote {
  max-height: 160px;
  margin: 8px 0 0;
  overflow: auto;
  padding-left: 10px;
  border-left: 2px solid currentColor;
  white-space: pre-wrap;
}
</style>
