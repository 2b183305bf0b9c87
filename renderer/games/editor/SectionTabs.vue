<script setup lang="ts">
// NTabs cannot be reached by keyboard, so these are buttons.
import { CircleAlert } from '@lucide/vue'
import { NButton } from 'naive-ui'
import type { Fault, Section } from './faults'

defineProps<{ faults: Fault[] }>()
const current = defineModel<Section>({ required: true })

const LABELS: Record<Section, string> = {
  overview: 'Overview',
  players: 'Players',
  goals: 'Goals',
  utilities: 'Utilities',
  rules: 'Order and pairs',
}
const SECTIONS = Object.keys(LABELS) as Section[]

function step(by: number, { currentTarget }: Event): void {
  const index = (SECTIONS.indexOf(current.value) + by + SECTIONS.length) % SECTIONS.length
  current.value = SECTIONS[index]
  ;(currentTarget as HTMLElement).querySelectorAll('button')[index].focus()
}
</script>

<template>
  <div
    class="tabs"
    role="tablist"
    aria-label="Parts of the game"
    @keydown.left="step(-1, $event)"
    @keydown.right="step(1, $event)"
  >
    <div
      v-for="section in SECTIONS"
      :key="section"
      role="presentation"
      :class="{ current: section === current }"
    >
      <NButton
        text
        role="tab"
        :type="section === current ? 'primary' : 'default'"
        :aria-selected="section === current"
        :tabindex="section === current ? 0 : -1"
        @click="current = section"
      >
        {{ LABELS[section] }}
        <CircleAlert
          v-if="faults.some((fault) => fault.section === section)"
          :size="13"
          class="fault"
          role="img"
          aria-label="has problems"
        />
      </NButton>
    </div>
  </div>
</template>

<style scoped>
.tabs {
  display: flex;
}
.tabs > div {
  display: flex;
  border-bottom: 2px solid transparent;
}
.tabs > .current {
  border-color: var(--accent);
}
.n-button {
  height: 38px;
  padding: 2px 10px 0;
}
.fault {
  margin-left: 4px;
  color: var(--danger);
}
</style>
