<script setup lang="ts">
import { computed } from 'vue'
import type { Story } from '../../../engine/commitment/replay/story'
import { plural } from '../../../engine/words'

const props = defineProps<{ story: Story }>()

const game = computed(() => props.story.negotiation.game)
const size = computed(() => {
  const { game, turns, budget } = props.story.negotiation
  const counts = {
    player: game.players.length,
    action: game.actions.length,
    goal: game.goals.length,
    turn: turns,
  }
  const parts = Object.entries(counts).map(([noun, count]) => plural(count, noun))
  return `${parts.join(', ')}. Each side can commit ${plural(budget, 'action')} in one offer.`
})
</script>

<template>
  <div class="stack" style="gap: 4px">
    <h2>{{ game.name ?? 'Before the first turn' }}</h2>
    <p v-if="game.description" class="small">{{ game.description }}</p>
    <p class="small muted">{{ size }}</p>
  </div>
</template>
