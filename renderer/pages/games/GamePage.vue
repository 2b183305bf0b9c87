<script setup lang="ts">
import { NAlert } from 'naive-ui'
import ConflictNotice from '../../common/ConflictNotice.vue'
import GameActions from './library/GameActions.vue'
import { useLibrary, type OpenGame } from './library/library'

const props = defineProps<{ game: OpenGame }>()

const library = useLibrary()
const { conflict } = props.game
const { keepFailure } = props.game.session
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
    <ConflictNotice
      v-if="conflict"
      :error="conflict"
      class="notice"
      @mine="library.settle(game, 'mine')"
      @theirs="library.settle(game, 'theirs')"
    >
      <p>Your changes are not stored yet. To keep both versions, use Duplicate first.</p>
    </ConflictNotice>
    <NAlert v-else-if="keepFailure" type="error" :bordered="false" class="notice"
      >Your last changes are not stored. {{ keepFailure }}</NAlert
    >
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
.notice {
  margin: 0 16px 10px;
}
.heading {
  flex: 1;
  min-width: 0;
}
</style>
