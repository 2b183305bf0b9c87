<script setup lang="ts">
import type { Path } from '../../../engine/input/errors'
import LabelledField from '../../common/LabelledField.vue'
import { faultAt, useProblems } from './fields'

// A labelled field that shows whatever is wrong at its path in the spec. `help` falls through to it.
defineProps<{
  label: string
  path: Path
  /** How many values it takes. More than one makes it an axis. */
  count?: number
  /** Takes the place of the spec's own complaint. */
  question?: string
}>()
const problems = useProblems()
</script>

<template>
  <LabelledField :label :fault="question ?? faultAt(problems, path)">
    <template v-if="count && count > 1" #badge>
      <span class="axis" :title="`An axis with ${count} values`">×{{ count }}</span>
    </template>
    <template #default="{ input }"><slot :input /></template>
  </LabelledField>
</template>

<style scoped>
.axis {
  margin-left: 8px;
  padding: 0 6px;
  border-radius: 8px;
  background: var(--accent-soft);
  color: var(--accent);
  font-size: 11px;
}
</style>
