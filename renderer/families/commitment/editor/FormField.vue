<script setup lang="ts">
import { computed, useId } from 'vue'

const props = defineProps<{ label: string; hideLabel?: boolean; help?: string; fault?: string }>()

const id = useId()
/** For an NInput, which it ties to the label and the message. */
const input = computed(() => ({
  status: props.fault ? ('error' as const) : undefined,
  placeholder: '',
  inputProps: {
    id,
    'aria-label': props.label,
    'aria-invalid': Boolean(props.fault),
    'aria-describedby': `${id}-note`,
  },
}))
</script>

<template>
  <div class="field">
    <label v-if="!hideLabel" :for="id">{{ label }}</label>
    <slot :input="input" />
    <p v-if="fault" :id="`${id}-note`" class="fault small" role="alert">{{ fault }}</p>
    <p v-else-if="help" :id="`${id}-note`" class="muted small">{{ help }}</p>
  </div>
</template>

<style scoped>
.field {
  display: flex;
  flex-direction: column;
  gap: 3px;
  min-width: 0;
}
label {
  font-weight: 600;
}
.fault {
  color: var(--danger);
  overflow-wrap: anywhere;
  white-space: pre-line;
}
</style>
