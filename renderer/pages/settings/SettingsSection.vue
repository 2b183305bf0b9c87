<script setup lang="ts">
import { Plus } from '@lucide/vue'
import TextButton from '../../common/TextButton.vue'

defineProps<{ title: string; adds?: string }>()
defineEmits<{ add: [] }>()
</script>

<template>
  <section class="panel" :aria-label="title">
    <header>
      <h2>{{ title }}</h2>
      <TextButton v-if="adds" :icon="Plus" @click="$emit('add')">Add {{ adds }}</TextButton>
    </header>
    <p class="muted"><slot name="help" /></p>
    <slot />
  </section>
</template>

<style scoped>
section {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 6px;
}
header {
  display: flex;
  align-items: center;
  justify-content: space-between;
}
</style>
