<script setup lang="ts">
defineProps<{ title: string }>()
</script>

<template>
  <section class="board-panel" :aria-label="title">
    <header>
      <h2>{{ title }}</h2>
      <div class="note clipped muted"><slot name="note" /></div>
      <slot name="actions" />
    </header>
    <div class="body"><slot /></div>
  </section>
</template>

<style scoped>
.board-panel {
  display: flex;
  contain: content;
  overflow: hidden;
  flex-direction: column;
  min-width: 0;
  min-height: 0;
  border: 1px solid var(--border);
  border-radius: 8px;
  background: var(--surface);
}
header {
  display: flex;
  flex: none;
  gap: 8px;
  align-items: center;
  height: 28px;
  padding: 0 10px;
}
h2 {
  font-size: 12px;
}
.note {
  flex: 1;
  font-size: 11px;
  text-align: right;
}
.body {
  position: relative;
  flex: 1;
  overflow: auto;
  min-height: 0;
}
</style>
