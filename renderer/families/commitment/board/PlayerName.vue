<script setup lang="ts">
import type { Game } from '../../../../engine/games/commitment/rules/game'
import { playerColour } from './reading'

defineProps<{ game: Game; player: number }>()
</script>

<template>
  <span class="clipped" :title="game.players[player].name">
    <i :style="{ background: playerColour(player) }" />{{ game.players[player].name }}
  </span>
</template>

<style scoped>
i {
  display: inline-block;
  width: 8px;
  height: 8px;
  margin-right: 5px;
  border-radius: 50%;
}
</style>
