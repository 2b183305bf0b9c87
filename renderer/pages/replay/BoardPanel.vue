<script setup lang="ts">
defineProps<{ title: string }>()
</script>

<template>
  <section class="board-panel panel flex-column" :aria-label="title">
    <header class="flex-row">
      <h2>{{ title }}</h2>
      <div class="note clipped muted"><slot name="note" /></div>
      <slot name="actions" />
    </header>
    <div class="body"><slot /></div>
  </section>
</template>

<style scoped>
.board-panel {
  contain: content;
  overflow: hidden;
  min-width: 0;
  min-height: 0;
  padding: 0;
}
header {
  flex: none;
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
