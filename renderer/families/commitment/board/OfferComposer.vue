<script setup lang="ts">
import { NCheckbox, NSelect } from 'naive-ui'
import { computed } from 'vue'
import {
  offerFault,
  proposerAt,
  type Negotiation,
  type Offer,
  type State,
} from '../../../../engine/games/commitment/rules/protocol'
import PayoffPreview from './PayoffPreview.vue'
import PlayerName from './PlayerName.vue'

const props = defineProps<{ negotiation: Negotiation; state: State }>()
const offer = defineModel<Offer>({ required: true })

const game = computed(() => props.negotiation.game)
const proposer = computed(() => proposerAt(props.negotiation, props.state.turn))
const partners = computed(() =>
  game.value.players.map(({ name }, value) => ({
    value,
    label: value === proposer.value ? 'Nobody: act alone' : name,
  })),
)

/** An action that would make the offer illegal cannot be ticked, and says why. */
const sides = computed(() =>
  [...new Set([proposer.value, offer.value.partner])].map((player) => ({
    player,
    choices: game.value.players[player].actions
      .filter((action) => !props.state.committed[action])
      .map((action) => {
        const held = offer.value.actions.includes(action)
        const more = { ...offer.value, actions: [...offer.value.actions, action] }
        return { action, held, fault: held ? null : offerFault(props.negotiation, props.state, more) }
      }),
  })),
)

function toggle(action: number, held: boolean): void {
  const others = offer.value.actions.filter((other) => other !== action)
  offer.value = { partner: offer.value.partner, actions: held ? [...others, action] : others }
}

function choosePartner(partner: number): void {
  const own = offer.value.actions.filter((action) => game.value.actions[action].owner === proposer.value)
  offer.value = { partner, actions: own }
}
</script>

<template>
  <div class="stack">
    <div class="inline" role="group" aria-label="Partner">
      <span class="muted">Partner</span>
      <NSelect
        size="small"
        :value="offer.partner"
        :options="partners"
        style="min-width: 0"
        @update:value="choosePartner"
      />
    </div>
    <div
      v-for="{ player, choices } in sides"
      :key="player"
      class="side"
      role="group"
      :aria-label="`${game.players[player].name} commits`"
    >
      <span class="small muted clipped"><PlayerName :game :player /> commits</span>
      <NCheckbox
        v-for="{ action, held, fault } in choices"
        :key="action"
        size="small"
        :checked="held"
        :disabled="fault !== null"
        :aria-disabled="fault !== null"
        :title="fault"
        @update:checked="toggle(action, $event)"
      >
        {{ game.actions[action].name }}
      </NCheckbox>
      <span v-if="choices.length === 0" class="muted">Nothing is left.</span>
    </div>
    <PayoffPreview :game :committed="state.committed" :offer="{ ...offer, proposer }" />
  </div>
</template>

<style scoped>
.side {
  display: grid;
  gap: 3px;
  overflow-wrap: anywhere;
}
</style>
