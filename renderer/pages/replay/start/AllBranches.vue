<script setup lang="ts">
import { useCall } from '../../../app/api'
import ErrorNotice from '../../../common/ErrorNotice.vue'

/** Branches go with the saved game that they belong to, so they are listed again when `changes` does. */
const props = defineProps<{ changes: number }>()

const {
  data: branches,
  error,
  reload,
} = useCall(
  'allBranches',
  () => ({}),
  () => props.changes,
)
</script>

<template>
  <section v-if="branches?.length || error" class="panel" aria-label="Branches">
    <h2>Branches</h2>
    <ErrorNotice :error :on-retry="reload" />
    <ul>
      <li v-for="{ id, name, key, label, players } in branches" :key="id">
        <RouterLink class="clipped" :to="`/replay/${key}?branch=${id}`" :title="name">{{ name }}</RouterLink>
        <span class="clipped muted" :title="`${label} · ${players} · ${key}`"
          >{{ label }} · {{ players }}</span
        >
      </li>
    </ul>
  </section>
</template>

<style scoped>
ul {
  margin: 8px 0 0;
}
li {
  display: grid;
  grid-template-columns: minmax(0, 3fr) minmax(0, 2fr);
  gap: 12px;
  padding: 6px 0;
  border-top: 1px solid var(--border);
}
</style>
