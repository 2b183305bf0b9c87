<script setup lang="ts">
import { computed, useId } from 'vue'

// A label above a control, and below it the help or, in its place, what is wrong.
const props = defineProps<{
  label: string
  /** Screen readers still hear it. */
  hideLabel?: boolean
  help?: string
  fault?: string
}>()

const id = useId()
const noteId = `${id}-note`
/** For `v-bind` on an NInput or NSelect, which it ties to the label and the note. */
const input = computed(() => ({
  status: props.fault ? ('error' as const) : undefined,
  placeholder: '',
  inputProps: {
    id,
    'aria-label': props.label,
    'aria-invalid': Boolean(props.fault),
    'aria-describedby': props.fault || props.help ? noteId : undefined,
  },
}))
</script>

<template>
  <div class="field flex-column">
    <div v-if="!hideLabel" class="caption">
      <label :for="id">{{ label }}</label><slot name="badge" />
    </div>
    <slot :input />
    <p v-if="fault" :id="noteId" class="fault small" role="alert">{{ fault }}</p>
    <p v-else-if="help" :id="noteId" class="muted small">{{ help }}</p>
  </div>
</template>

<style scoped>
.field {
  gap: 3px;
  min-width: 0;
}
.caption {
  font-weight: 500;
}
p {
  line-height: 1.35;
  white-space: pre-line;
}
</style>
