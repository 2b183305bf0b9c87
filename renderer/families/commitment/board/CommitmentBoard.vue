<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, watchEffect } from 'vue'
import { describeLineup } from '../../../../engine/core/lineup'
import { firstDifference } from '../../../../engine/games/commitment/replay/replayed'
import type { Offer } from '../../../../engine/games/commitment/rules/protocol'
import type { Mark } from '../../../pages/replay/cursor'
import RivalNotice from '../../../pages/replay/RivalNotice.vue'
import { useSession } from '../../../pages/replay/session'
import AnalysisColumn from './AnalysisColumn.vue'
import { marksOf } from './marks'
import PositionPanels from './PositionPanels.vue'
import { provideSpotlight, useReading } from './reading'
import TurnList from './TurnList.vue'

const { family, cursor, lines, rival } = useSession()
provideSpotlight()
const own = useReading(() => lines.shown.value.episode)
const other = useReading(() => rival.episode.value)
const [replayed, otherReplayed] = [own.replayed, other.replayed]

const parting = computed(
  () => replayed.value && otherReplayed.value && firstDifference(replayed.value, otherReplayed.value),
)
const pending = computed(() => (lines.shown.value.episode.pending ?? null) as Offer | null)
const ownName = computed(() => {
  const { id, name, episode } = lines.shown.value
  return id === null ? describeLineup(family.spec.agents, episode.setup) : name
})

watchEffect(() => {
  const marks: Mark[] = replayed.value ? marksOf(replayed.value, own.grading.result.value?.grades) : []
  if (parting.value !== null)
    marks.push({ turn: parting.value + 1, kind: 'difference', label: 'the first difference' })
  cursor.marks.value = marks
})
</script>

<template>
  <div class="board" :class="{ paired: rival.choice.value }">
    <template v-if="replayed">
      <div class="column">
        <TurnList :readings="otherReplayed ? [own, other] : [own]">
          <NButton v-if="parting !== null" size="tiny" secondary @click="cursor.go(parting + 1)">
            First difference: turn {{ parting + 1 }}
          </NButton>
          <span v-else-if="otherReplayed" class="small muted">The two are the same throughout</span>
        </TurnList>
        <slot name="branches" />
      </div>
      <PositionPanels
        :replayed
        :yardstick="own.yardstick.value"
        :pending
        :name="rival.choice.value ? `A · ${ownName}` : undefined"
        :beside="otherReplayed"
      />
      <PositionPanels
        v-if="otherReplayed"
        :replayed="otherReplayed"
        :yardstick="other.yardstick.value"
        :name="`B · ${rival.name.value}`"
        :beside="replayed"
      />
      <RivalNotice v-else-if="rival.choice.value" />
      <AnalysisColumn v-else :replayed :reading="own" />
    </template>
  </div>
</template>

<style scoped>
.board {
  grid-template-columns: minmax(200px, 22%) minmax(360px, 1fr) minmax(320px, 29%);
}
.paired {
  grid-template-columns: minmax(280px, 31%) repeat(2, minmax(300px, 1fr));
}
</style>
