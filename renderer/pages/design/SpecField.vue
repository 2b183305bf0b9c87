<script setup lang="ts">
import { computed, useId } from 'vue'
import type { Path } from '../../../engine/input/errors'
import { faultAt, useProblems } from './fields'

const props = defineProps<{
  label: string
  help: string
  path: Path
  /** How many values it takes. More than one makes it an axis. */
  count?: number
}>()
defineSlots<{ default: (slot: { aria: Record<string, string | boolean>; status?: 'error' }) => unknown }>()

const id = useId()
const problems = useProblems()
const fault = computed((): string | undefined => faultAt(problems.value, props.path))
const aria = computed(() => ({
  'aria-label': props.label,
  'aria-describedby': id,
  'aria-invalid': fault.value !== undefined,
}))
</script>

<template>
  <div class="field">
    <div class="label">
      {{ label }}
      <span v-if="count && count > 1" class="axis" :title="`An axis with ${count} values`">×{{ count }}</span>
    </div>
    <slot :aria="aria" :status="fault ? 'error' : undefined" />
    <p v-if="fault" :id="id" class="fault small" role="alert">{{ fault }}</p>
    <p v-else :id="id" class="muted small">{{ help }}</p>
  </div>
</template>

<style scoped>
.field {
  display: flex;
  flex-direction: column;
  gap: 3px;
  min-width: 0;
}
.label {
  font-weight: 500;
}
.axis {
  margin-left: 4px;
  padding: 0 6px;
  border-radius: 8px;
  background: var(--accent-soft);
  color: var(--accent);
  font-size: 11px;
}
p {
  line-height: 1.35;
}
</style>
