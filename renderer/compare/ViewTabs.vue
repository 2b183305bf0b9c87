<script setup lang="ts">
import { NTab, NTabs } from 'naive-ui'
import type { View } from '../../experiments/analysis/question'
import { VIEW_TITLES } from './route-state'

const props = defineProps<{ view: View; views: View[] }>()
const emit = defineEmits<{ choose: [view: View] }>()

/** naive-ui's tabs take no keys by themselves. */
function step(event: KeyboardEvent, by: number): void {
  const next = (props.views.indexOf(props.view) + by + props.views.length) % props.views.length
  ;(event.currentTarget as HTMLElement).querySelectorAll<HTMLElement>('[role=tab]')[next].focus()
  emit('choose', props.views[next])
}
</script>

<template>
  <NTabs
    :value="view"
    type="line"
    size="small"
    :tabs-padding="16"
    role="tablist"
    aria-label="Views"
    class="tabs"
    @update:value="(chosen: View) => emit('choose', chosen)"
    @keydown.left.exact="step($event, -1)"
    @keydown.right.exact="step($event, 1)"
  >
    <NTab
      v-for="name in views"
      :key="name"
      :name="name"
      role="tab"
      :aria-selected="name === view"
      :tabindex="name === view ? 0 : -1"
    >
      {{ VIEW_TITLES[name] }}
    </NTab>
  </NTabs>
</template>

<style scoped>
.tabs {
  flex: none;
}
.tabs :deep(.n-tabs-tab) {
  padding: 9px 0;
}
.tabs :deep(.n-tabs-tab:focus-visible) {
  outline-offset: -2px;
}
</style>
