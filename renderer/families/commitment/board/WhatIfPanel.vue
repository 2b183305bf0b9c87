<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, ref, shallowRef, watch } from 'vue'
import { describeLineup, lineupAt } from '../../../../engine/core/lineup'
import { needsAnswer, type Offer } from '../../../../engine/games/commitment/rules/protocol'
import SeatPicker from '../../../pages/replay/SeatPicker.vue'
import { useSession } from '../../../pages/replay/session'
import { otherAnswer, otherOffer } from './forks'
import OfferComposer from './OfferComposer.vue'
import type { ReplayedEpisode } from './reading'

const props = defineProps<{ replayed: ReplayedEpisode; turn: number }>()

const { family, lines } = useSession()
const { branch } = lines
const names = computed(() => props.replayed.negotiation.game.players.map(({ name }) => name))
const played = computed(() => props.replayed.turns[props.turn])
const state = computed(() => ({
  turn: props.turn,
  committed: props.replayed.states[props.turn],
  offer: null,
}))

const asPlayed = (): Offer => ({ partner: played.value.partner, actions: played.value.actions })
const offer = shallowRef(asPlayed())
const lineup = shallowRef(lineupAt(props.replayed.episode, props.turn + 1))
const seating = ref(false)
watch(played, () => {
  offer.value = asPlayed()
  if (!seating.value) lineup.value = lineupAt(props.replayed.episode, props.turn + 1)
})
const seats = computed(() => describeLineup(family.spec.agents, lineup.value))
</script>

<template>
  <div class="stack" style="gap: 14px">
    <section class="stack" style="gap: 6px">
      <div class="inline">
        <h3 style="flex: none">Played on by</h3>
        <span class="clipped muted grow" :title="seats">{{ seats }}</span>
        <NButton size="tiny" :aria-expanded="seating" @click="seating = !seating">Change seats</NButton>
      </div>
      <template v-if="seating">
        <SeatPicker v-model="lineup" :game="replayed.episode.game" :family />
        <NButton size="small" secondary type="primary" @click="branch({ played: turn, lineup, idea: seats })">
          Hand over from turn {{ turn + 1 }}
        </NButton>
      </template>
    </section>
    <section v-if="needsAnswer(played)" class="inline">
      <h3 class="clipped grow">Another answer by {{ names[played.partner] }}</h3>
      <NButton size="small" secondary type="primary" @click="branch(otherAnswer(replayed, turn, lineup))">
        {{ played.accepted ? 'Reject' : 'Accept' }} instead
      </NButton>
    </section>
    <section class="stack" style="gap: 6px">
      <div class="inline">
        <h3 class="clipped grow">Another offer by {{ names[played.proposer] }}</h3>
        <NButton
          size="small"
          secondary
          type="primary"
          @click="branch(otherOffer(replayed, turn, offer, lineup))"
        >
          {{ offer.actions.length > 0 ? 'Offer this' : 'Pass' }} instead
        </NButton>
      </div>
      <OfferComposer v-model="offer" :negotiation="replayed.negotiation" :state />
    </section>
  </div>
</template>
