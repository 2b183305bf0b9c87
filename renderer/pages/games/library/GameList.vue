<script setup lang="ts">
import { NBadge } from 'naive-ui'
import { computed } from 'vue'
import { FAMILIES } from '../../../../engine/games'
import type { GameSummary } from '../../../../main/api/games'

const props = defineProps<{ games: GameSummary[]; current?: string }>()

const shelves = computed(() => [
  ...FAMILIES.map(({ spec: { name, label } }) => ({
    heading: label,
    games: props.games.filter(({ builtIn, family }) => builtIn && family === name),
  })),
  { heading: 'Your games', games: props.games.filter(({ builtIn }) => !builtIn) },
])
</script>

<template>
  <nav class="games" aria-label="Library">
    <template v-for="shelf in shelves" :key="shelf.heading">
      <h2 class="muted">{{ shelf.heading }}</h2>
      <RouterLink
        v-for="{ name, outline, unsaved } in shelf.games"
        :key="name"
        :to="{ path: '/games', query: { game: name } }"
        class="selectable"
        :aria-current="name === current"
        :title="name"
      >
        <span class="heading flex-row">
          <span class="clipped bold">{{ name }}</span>
          <NBadge v-if="unsaved" dot type="warning" role="img" aria-label="unsaved" title="Unsaved changes" />
        </span>
        <span class="muted small">{{ outline }}</span>
      </RouterLink>
      <p v-if="shelf.games.length === 0" class="muted small">
        None yet. Start a new game, duplicate a built-in one, or drop files here: YAML, JSON or a CSV goal
        table.
      </p>
    </template>
  </nav>
</template>

<style scoped>
.games {
  flex: none;
  width: 216px;
  overflow-y: auto;
  padding: 0 8px 12px;
  border-right: 1px solid var(--border);
}
h2 {
  padding: 14px 8px 4px;
  font-size: 12px;
}
p {
  padding: 4px 8px;
}
a {
  display: block;
  padding: 5px 8px;
  border-radius: 6px;
  color: inherit;
  text-decoration: none;
}
.heading {
  gap: 6px;
  justify-content: space-between;
}
</style>
