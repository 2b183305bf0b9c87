<script setup lang="ts">
import type { Game } from '../../../../engine/games/commitment/rules/game'
import type { Turn } from '../../../../engine/games/commitment/rules/record'
import { terms } from '../../../../engine/games/commitment/replay/narration'
import type { Reasoning } from '../../../../engine/games/commitment/replay/reasoning'
import SignedNumber from '../../../pages/replay/SignedNumber.vue'
import PlayerName from './PlayerName.vue'

defineProps<{ game: Game; played: Turn; reasoning: Reasoning }>()
</script>

<template>
  <section>
    <h3>{{ game.players[reasoning.player].name }} {{ reasoning.headline }}</h3>
    <p class="small muted">{{ reasoning.detail }}</p>
    <table
      v-if="reasoning.offers.length > 0"
      :aria-label="`Offers that ${game.players[reasoning.player].name} weighed`"
    >
      <thead>
        <tr>
          <th class="wide">Expected in the end, against a pass</th>
          <th title="Its own gain">own</th>
          <th title="The other side's gain">theirs</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="(offer, i) in reasoning.offers" :key="i">
          <th class="wide terms" :class="{ chosen: offer.chosen }" scope="row">
            <template v-if="reasoning.player === played.proposer"
              ><PlayerName :game :player="offer.partner" />:
            </template>
            {{ terms(game, { ...offer, proposer: played.proposer }) }}
            <span v-if="!offer.acceptable && reasoning.player === played.proposer" class="muted"
              >(to be refused)</span
            >
          </th>
          <td><SignedNumber :value="offer.gains[0]" /></td>
          <td><SignedNumber v-if="offer.partner !== played.proposer" :value="offer.gains[1]" /></td>
        </tr>
      </tbody>
    </table>
  </section>
</template>

<style scoped>
h3 {
  overflow-wrap: anywhere;
}
table th.wide.terms {
  padding-block: 2px;
  line-height: 15px;
  white-space: normal;
}
table th.wide.chosen {
  font-weight: 600;
}
</style>
