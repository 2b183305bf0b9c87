<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, watchEffect } from 'vue'
import type { Offer } from '../../../../engine/games/commitment/rules/protocol'
import { firstDifference } from '../../../../engine/games/commitment/replay/story'
import { describeLineup } from '../../../../engine/core/lineup'
import ErrorNotice from '../../../common/ErrorNotice.vue'
import type { Mark } from '../../../pages/replay/cursor'
import { useSession } from '../../../pages/replay/session'
import WorkNotice from '../../../pages/replay/WorkNotice.vue'
import AnalysisColumn from './AnalysisColumn.vue'
import { marksOf } from './marks'
import PositionPanels from './PositionPanels.vue'
import { provideSpotlight, useReading } from './reading'
import TurnList from './TurnList.vue'

const { family, cursor, lines, rival } = useSession()
provideSpotlight()
const own = useReading(() => lines.shown.value.episode)
const other = useReading(() => rival.episode.value)
const [story, otherStory] = [own.story, other.story]

const parting = computed(
  () => story.value && otherStory.value && firstDifference(story.value, otherStory.value),
)
const pending = computed(() => lines.shown.value.pending as Offer | null)
const ownName = computed(() => {
  const { id, name, episode } = lines.shown.value
  return id === null ? describeLineup(family.agents, episode.setup) : name
})

watchEffect(() => {
  const marks: Mark[] = story.value ? marksOf(story.value, own.grading.result.value?.grades) : []
  if (parting.value !== null)
    marks.push({ turn: parting.value + 1, kind: 'difference', label: 'the first difference' })
  cursor.marks.value = marks
})
</script>

<template>
  <div class="board" :class="{ paired: rival.choice.value }">
    <template v-if="story">
      <div class="column">
        <TurnList :readings="otherStory ? [own, other] : [own]">
          <NButton v-if="parting !== null" size="tiny" secondary @click="cursor.go(parting + 1)">
            First difference: turn {{ parting + 1 }}
          </NButton>
          <span v-else-if="otherStory" class="small muted">The two are the same throughout</span>
        </TurnList>
        <slot name="branches" />
      </div>
      <PositionPanels
        :story="story"
        :yardstick="own.yardstick.value"
        :pending="pending"
        :name="rival.choice.value ? `A · ${ownName}` : undefined"
        :beside="otherStory"
      />
      <PositionPanels
        v-if="otherStory"
        :story="otherStory"
        :yardstick="other.yardstick.value"
        :name="`B · ${rival.name.value}`"
        :beside="story"
      />
      <div v-else-if="rival.choice.value" class="panel">
        <ErrorNotice
          v-if="rival.error.value"
          :error="rival.error.value"
          title="The second episode cannot be shown"
        />
        <WorkNotice v-else doing="Getting the second episode" @cancel="rival.choice.value = null" />
      </div>
      <AnalysisColumn v-else :story="story" :reading="own" />
    </template>
  </div>
</template>

<style scoped>
.board {
  display: grid;
  grid-template: minmax(0, 1fr) / minmax(200px, 22%) minmax(360px, 1fr) minmax(320px, 29%);
  gap: 8px;
  overflow: auto hidden;
  padding: 8px;
}
.paired {
  grid-template-columns: minmax(280px, 31%) repeat(2, minmax(300px, 1fr));
}
.column {
  display: flex;
  flex-direction: column;
  gap: 8px;
}
</style>
