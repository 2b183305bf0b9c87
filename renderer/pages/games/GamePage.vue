<script setup lang="ts">
import GameActions from './library/GameActions.vue'
import type { OpenGame } from './library/library'

defineProps<{ game: OpenGame }>()
</script>

<template>
  <article class="game flex-column">
    <header class="flex-row">
      <div class="heading">
        <h2 class="clipped" :title="game.name">{{ game.name }}</h2>
        <p class="muted small">{{ game.editor.summary(game.session, game.defaults) }}</p>
      </div>
      <GameActions :game />
    </header>
    <component :is="game.editor.sheet" :session="game.session" :built-in="game.builtIn" />
  </article>
</template>

<style scoped>
.game {
  flex: 1;
  min-width: 0;
}
header {
  gap: 16px;
  padding: 12px 16px 10px;
}
.heading {
  flex: 1;
  min-width: 0;
}
</style>
