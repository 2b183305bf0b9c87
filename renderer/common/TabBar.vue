<script setup lang="ts" generic="Name extends string">
// NTabs cannot be reached by keyboard, so these are buttons.
import { NButton } from 'naive-ui'

const props = defineProps<{ label: string; names: readonly Name[] }>()
const current = defineModel<Name>({ required: true })
defineSlots<{ default: (slot: { tab: Name }) => unknown }>()

function step(by: number, { currentTarget }: Event): void {
  const { names } = props
  const index = (names.indexOf(current.value) + by + names.length) % names.length
  current.value = names[index]
  ;(currentTarget as HTMLElement).querySelectorAll('button')[index].focus()
}
</script>

<template>
  <div
    class="tabs"
    role="tablist"
    :aria-label="label"
    @keydown.left.exact="step(-1, $event)"
    @keydown.right.exact="step(1, $event)"
  >
    <div v-for="name in names" :key="name" role="presentation" :class="{ current: name === current }">
      <NButton
        text
        role="tab"
        :type="name === current ? 'primary' : 'default'"
        :aria-selected="name === current"
        :tabindex="name === current ? 0 : -1"
        @click="current = name"
      >
        <slot :tab="name" />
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
</style>
