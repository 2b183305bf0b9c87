<script setup lang="ts">
import { useTitle } from '@vueuse/core'

const props = defineProps<{
  title: string
  /** The content fills the page, with no padding, and scrolls its own parts. */
  fill?: boolean
}>()

useTitle(() => `${props.title} · Parley`, { restoreOnUnmount: false })
</script>

<template>
  <section class="page flex-column">
    <header class="flex-row">
      <slot name="lead" />
      <h1 class="clipped" :title>{{ title }}</h1>
      <div class="flex-row grow"><slot name="toolbar" /></div>
      <slot name="actions" />
    </header>
    <div class="content" :class="{ fill }"><slot /></div>
  </section>
</template>

<style scoped>
.page {
  flex: 1;
  min-height: 0;
}
header {
  flex: none;
  height: 52px;
  padding: 0 16px;
  border-bottom: 1px solid var(--border);
  background: var(--surface);
}
h1 {
  margin-right: 8px;
  font-size: 16px;
  font-weight: 600;
}
.content {
  flex: 1;
  min-height: 0;
  overflow: auto;
  padding: 16px;
}
.fill {
  overflow: hidden;
  padding: 0;
}
</style>
