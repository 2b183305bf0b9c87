<script setup lang="ts">
import { NSelect } from 'naive-ui'

defineProps<{ label: string; value: string; options: { value: string; label: string }[]; help?: string }>()
defineEmits<{ choose: [value: string] }>()
</script>

<template>
  <div class="field">
    <h3 aria-hidden="true">{{ label }}</h3>
    <NSelect
      :value="value"
      :options="options"
      :input-props="{ 'aria-label': label }"
      :consistent-menu-width="false"
      size="small"
      filterable
      @update:value="(chosen: string) => $emit('choose', chosen)"
    />
    <p v-if="help" class="muted small">{{ help }}</p>
  </div>
</template>

<style scoped>
.field {
  display: flex;
  flex-direction: column;
  gap: 3px;
}
h3 {
  font-size: 12px;
}
</style>
