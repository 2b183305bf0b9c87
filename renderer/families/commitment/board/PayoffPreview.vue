<script setup lang="ts">
import { computed } from 'vue'
import { commit, payoffs, type Committed, type Game } from '../../../../engine/games/commitment/rules/game'
import type { Proposal } from '../../../../engine/games/commitment/rules/protocol'
import { formatSigned } from '../../../../engine/input/words'
import { partiesTo } from './reading'

const props = defineProps<{ game: Game; committed: Committed; offer: Proposal }>()

const changes = computed(() => {
  const [before, after] = [[], props.offer.actions].map((actions) =>
    payoffs(props.game, commit(props.committed, actions)),
  )
  return partiesTo(props.offer).map(
    (p) => `${props.game.players[p].name} ${formatSigned(after[p] - before[p])}`,
  )
})
</script>

<template>
  <p v-if="offer.actions.length > 0" class="small numeric">
    <span class="muted">Pays now:</span> {{ changes.join(', ') }}
  </p>
</template>
