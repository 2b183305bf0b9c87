<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, ref, shallowRef, watch } from 'vue'
import { describeLineup, lineupAt } from '../../../../engine/core/lineup'
import { machineOf } from '../../../../engine/games/bargaining/negotiation'
import BoardPanel from '../../../pages/replay/BoardPanel.vue'
import SeatPicker from '../../../pages/replay/SeatPicker.vue'
import { useSession } from '../../../pages/replay/session'
import MoveComposer from './MoveComposer.vue'
import type { ReplayedEpisode } from './scene'

const props = defineProps<{ replayed: ReplayedEpisode }>()

const { family, cursor, lines } = useSession()
const { busy, branch } = lines
/** The turn at the cursor is the one to change, as on every board. */
const played = computed(() =>
  Math.max(0, Math.min(cursor.turn.value, props.replayed.episode.moves.length) - 1),
)
const state = computed(() => props.replayed.states[played.value])
const role = computed(() => props.replayed.negotiation.game.roles[state.value.seat!])
const view = computed(() => machineOf(props.replayed.negotiation).observe(state.value, state.value.seat!))

const seating = ref(false)
const lineup = shallowRef(lineupAt(props.replayed.episode, played.value + 1))
watch(state, () => {
  if (!seating.value) lineup.value = lineupAt(props.replayed.episode, played.value + 1)
})
const seats = computed(() => describeLineup(family.spec.agents, lineup.value))

const instead = (move: object, idea: string): Promise<void> =>
  branch({
    played: played.value,
    lineup: lineup.value,
    idea: `${role.value}, ${idea}`,
    first: { seat: role.value, move },
  })
</script>

<template>
  <BoardPanel title="What if" class="grow">
    <template #actions>
      <NButton size="tiny" :aria-expanded="seating" @click="seating = !seating">Change seats</NButton>
    </template>
    <div class="stack" style="padding: 0 10px 10px">
      <template v-if="seating">
        <SeatPicker v-model="lineup" :game="replayed.episode.game" :family />
        <NButton
          size="small"
          secondary
          type="primary"
          :disabled="busy"
          @click="branch({ played, lineup, idea: seats })"
          >Hand over from turn {{ played + 1 }}</NButton
        >
      </template>
      <h3 style="overflow-wrap: anywhere">Turn {{ played + 1 }}: another move by {{ role }}</h3>
      <MoveComposer :view :disabled="busy" @move="instead" />
    </div>
  </BoardPanel>
</template>
