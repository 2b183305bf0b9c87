<script setup lang="ts">
import { computed } from 'vue'
import { plural } from '../../../engine/input/words'
import { TextSession } from './text/text-session'
import TextGame from './text/TextGame.vue'
import ModelMark from './drafting/ModelMark.vue'
import { countActions } from '../../families/commitment/editor/edits'
import GameEditor from '../../families/commitment/editor/GameEditor.vue'
import GameFacts from '../../families/commitment/preview/GameFacts.vue'
import GameActions from './library/GameActions.vue'
import type { OpenGame } from './library/library'

const props = defineProps<{ game: OpenGame }>()

const edited = computed(() =>
  props.game.session instanceof TextSession ? undefined : props.game.session.draft.value,
)
const summary = computed((): string => {
  const { session } = props.game
  if (session instanceof TextSession)
    return session.family.seatNames({ file: session.file.value }).join(' and ')
  const draft = session.draft.value
  return [
    plural(draft.players.length, 'player'),
    plural(countActions(draft), 'action'),
    plural(draft.goals.length, 'goal'),
    ...Object.entries(props.game.defaults).map(
      ([setting, value]) => `${String(value)} ${setting} by default`,
    ),
  ].join(' · ')
})
</script>

<template>
  <article class="game">
    <header>
      <div class="heading">
        <h2 :title="game.name">{{ game.name }}</h2>
        <p class="muted small">{{ summary }}</p>
      </div>
      <GameActions :game="game" />
    </header>
    <ModelMark
      v-if="edited?.draftedBy"
      class="mark"
      :model="edited.draftedBy"
      :actions="edited.players.flatMap(({ actions }) => actions)"
    />
    <TextGame v-if="game.session instanceof TextSession" :session="game.session" :built-in="game.builtIn" />
    <div v-else-if="game.builtIn" class="reading" tabindex="0" role="region" aria-label="The game">
      <section class="panel">
        <h3>{{ game.session.file.value.name }}</h3>
        <p>{{ game.session.file.value.description }}</p>
      </section>
      <GameFacts :file="game.session.file.value" />
    </div>
    <GameEditor v-else :session="game.session" />
  </article>
</template>

<style scoped>
.game {
  display: flex;
  flex: 1;
  flex-direction: column;
  min-width: 0;
}
header {
  display: flex;
  gap: 16px;
  align-items: center;
  padding: 12px 16px 10px;
}
.heading {
  flex: 1;
  min-width: 0;
}
h2 {
  overflow: hidden;
  text-overflow: ellipsis;
  white-space: nowrap;
}
.mark {
  padding: 0 16px 4px;
}
.reading {
  display: flex;
  flex-direction: column;
  gap: 12px;
  overflow-y: auto;
  padding: 0 16px 16px;
}
</style>
