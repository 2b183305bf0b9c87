<script setup lang="ts">
import type { Game } from '../../../../engine/games/commitment/rules/game'
import { playerColour } from './reading'

defineProps<{ game: Game; player: number }>()
</script>

<template>
  <span class="clipped" :title="game.players[player].name">
    <i class="dot" :style="{ background: playerColour(player) }" />{{ game.players[player].name }}
  </span>
</template>
