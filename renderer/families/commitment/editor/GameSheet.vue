<script setup lang="ts">
import GameFacts from '../preview/GameFacts.vue'
import ModelMark from '../preview/ModelMark.vue'
import GameEditor from './GameEditor.vue'
import type { EditingSession } from './session'

const props = defineProps<{ session: EditingSession; builtIn: boolean }>()

const { edited, file } = props.session
</script>

<template>
  <ModelMark
    v-if="edited.draftedBy"
    class="mark"
    :model="edited.draftedBy"
    :actions="edited.players.flatMap(({ actions }) => actions)"
  />
  <div v-if="builtIn" class="reading flex-column" tabindex="0" role="region" aria-label="The game">
    <section class="panel">
      <h3>{{ file.name }}</h3>
      <p>{{ file.description }}</p>
    </section>
    <GameFacts :file />
  </div>
  <GameEditor v-else :session />
</template>

<style scoped>
.mark {
  padding: 0 16px 4px;
}
.reading {
  gap: 12px;
  overflow-y: auto;
  padding: 0 16px 16px;
}
</style>
