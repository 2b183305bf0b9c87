<script setup lang="ts">
import { ref, watch } from 'vue'

// Fields that few people need. They unfold by themselves once one holds something, and never fold while in use.
const props = defineProps<{ label: string; inUse?: boolean }>()
const open = ref(false)
watch(
  () => props.inUse,
  (inUse) => (open.value ||= inUse),
  { immediate: true },
)
</script>

<template>
  <details :open @toggle="open = ($event.target as HTMLDetailsElement).open" @invalid.capture="open = true">
    <summary class="small muted">{{ label }}</summary>
    <div class="folded"><slot /></div>
  </details>
</template>

<style scoped>
details {
  grid-column: 1 / -1;
}
summary {
  width: fit-content;
  cursor: pointer;
}
.folded {
  display: grid;
  gap: 12px;
  margin-top: 8px;
}
</style>
