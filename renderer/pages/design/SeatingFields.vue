<script setup lang="ts">
import { UserPlus } from '@lucide/vue'
import { NSelect } from 'naive-ui'
import { computed } from 'vue'
import type { Path } from '../../../engine/input/errors'
import type { Seating } from '../../../engine/core/seating'
import ChoiceButtons from '../../common/ChoiceButtons.vue'
import TextButton from '../../common/TextButton.vue'
import { asFields, faultAt, useProblems } from './fields'
import VariantList from './VariantList.vue'
import type { Catalogue } from './variants'

const props = defineProps<{
  catalogue: Catalogue
  path: Path
  players: readonly string[]
  seatings: readonly Seating[]
  /** The sweep's seating, where this is an entry's. */
  inherited?: unknown
}>()
const value = defineModel<unknown>()

type Seat = [player: string, agents: unknown]

const problems = useProblems()
const seats = computed((): Seat[] => Object.entries(asFields(value.value)))
const unseated = computed((): string[] =>
  props.players.filter((player) => seats.value.every(([seated]) => seated !== player)),
)

const chosen = computed(
  (): Seating =>
    props.seatings.find(({ name }) => name === (value.value ?? props.inherited)) ?? props.seatings[0],
)

function write(changed: Seat[]): void {
  const filled = changed.filter(([, agents]) => agents !== undefined)
  value.value = filled.length > 0 ? Object.fromEntries(filled) : undefined
}
</script>

<template>
  <div v-if="seatings.length > 1" class="row">
    <ChoiceButtons
      :model-value="chosen.name"
      label="Seating"
      :choices="seatings"
      @update:model-value="value = $event"
    />
  </div>
  <div
    v-for="([player, agents], index) in seats"
    :key="index"
    class="seat"
    role="group"
    :aria-label="`Seat of ${player}`"
  >
    <NSelect
      :value="player"
      :options="[player, ...unseated].map((name) => ({ label: name, value: name }))"
      :input-props="{ 'aria-label': 'Player' }"
      size="small"
      filterable
      tag
      @update:value="(other: string) => write(seats.with(index, [other, agents]))"
    />
    <VariantList
      :catalogue
      :path="[...path, player]"
      :model-value="agents"
      @update:model-value="write(seats.with(index, [player, $event]))"
    />
  </div>
  <div class="row">
    <TextButton
      v-if="chosen === seatings[0]"
      :icon="UserPlus"
      dashed
      :disabled="unseated.length === 0"
      @click="write([...seats, [unseated[0], catalogue.kinds[0].name]])"
    >
      Seat a player apart
    </TextButton>
    <span v-if="seats.length === 0 && faultAt(problems, path)" class="fault small" role="alert">{{
      faultAt(problems, path)
    }}</span>
    <span v-else class="muted small">{{ chosen.help }}</span>
  </div>
</template>

<style scoped>
.seat {
  display: grid;
  grid-template-columns: 130px minmax(0, 1fr);
  gap: 8px;
  padding-top: 8px;
  border-top: 1px solid var(--border);
}
.n-select {
  margin-top: 4px;
}
</style>
