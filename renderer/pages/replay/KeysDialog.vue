<script setup lang="ts">
import { NModal } from 'naive-ui'
import { SHORTCUTS } from './keys'

const show = defineModel<boolean>('show', { required: true })
const rows = [...SHORTCUTS, { keys: ['?'], does: 'This list' }]
</script>

<template>
  <NModal v-model:show="show" preset="card" title="Keys" aria-label="Keys" size="small" style="width: 400px">
    <dl>
      <template v-for="{ keys, does } in rows" :key="does">
        <dt>
          <kbd v-for="key in keys" :key>{{ key }}</kbd>
        </dt>
        <dd>{{ does }}</dd>
      </template>
    </dl>
  </NModal>
</template>

<style scoped>
dl {
  display: grid;
  grid-template-columns: auto 1fr;
  gap: 8px 0;
  margin: 0 0 4px;
}
dd {
  margin-left: 16px;
}
kbd {
  margin-right: 4px;
  padding: 2px 6px;
  border: 1px solid var(--border);
  border-radius: 4px;
  background: var(--raised);
  font: 12px var(--mono);
}
</style>
