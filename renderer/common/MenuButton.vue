<script setup lang="ts">
import { NDropdown } from 'naive-ui'
import { useAction } from '../app/useAction'
import type { MenuItem } from './menu'

// A menu on the button in its slot. An item that fails says why.
const props = defineProps<{ items: MenuItem[] }>()
const { attempt } = useAction()
const choose = (index: number): Promise<unknown> => attempt(props.items[index].run)
</script>

<template>
  <NDropdown
    trigger="click"
    placement="bottom-end"
    :options="items.map(({ label, disabled }, key) => ({ key, label, disabled }))"
    :menu-props="() => ({ role: 'menu' })"
    :node-props="() => ({ role: 'menuitem' })"
    @select="choose"
  >
    <slot />
  </NDropdown>
</template>
