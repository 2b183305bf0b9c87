<script setup lang="ts">
defineProps<{ label: string; help?: string }>()
defineSlots<{ default: (props: { aria: { 'aria-label': string; spellcheck: false } }) => unknown }>()
</script>

<template>
  <div class="field" role="group" :aria-label="`${label} field`">
    <span class="small" aria-hidden="true">{{ label }}</span>
    <slot :aria="{ 'aria-label': label, spellcheck: false }" />
    <span v-if="help" class="muted small">{{ help }}</span>
  </div>
</template>

<style scoped>
.field {
  display: grid;
  gap: 3px;
}
</style>
