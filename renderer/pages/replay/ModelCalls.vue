<script setup lang="ts">
import { MessageSquareText } from '@lucide/vue'
import { isEqual } from 'es-toolkit'
import { NButton, NDrawer, NDrawerContent, NEmpty } from 'naive-ui'
import { computed, ref } from 'vue'
import { agentsOf } from '../../../engine/core/episode'
import { isModel } from '../../../engine/core/external'
import { movers } from '../../../engine/core/play'
import { useCall } from '../../app/api'
import ErrorNotice from '../../common/ErrorNotice.vue'
import TextButton from '../../common/TextButton.vue'
import type { Line } from './lines'
import ModelCall from './ModelCall.vue'
import { useSession } from './session'

const { loaded, family, cursor, lines, viewer } = useSession()
const open = ref(false)
const turn = cursor.turn

/** A prompt holds what only its seat may know, so a person who is still playing must not read it. */
const offered = computed(() => {
  const { episode } = lines.shown.value
  const agents = [episode.setup, ...(episode.handovers ?? [])].flatMap(agentsOf)
  return agents.some(isModel) && viewer.people.value.length === 0
})
/** The line on which this turn was played: a branch takes its earlier turns from an older line. */
const owner = computed(() => {
  const shown = lines.shown.value
  const playOf = ({ episode }: Line): unknown =>
    movers(family, episode).filter((made) => made.turn < turn.value)
  return [shown, ...lines.all.value].find(
    (line) => line.fork < turn.value && isEqual(playOf(line), playOf(shown)),
  )
})
const {
  data: calls,
  error,
  reload,
} = useCall('modelCalls', () =>
  open.value && owner.value ? { key: loaded.trunk.key, branch: owner.value.id, turn: turn.value - 1 } : null,
)
</script>

<template>
  <template v-if="offered">
    <TextButton :icon="MessageSquareText" @click="open = true">Model calls</TextButton>
    <NDrawer v-model:show="open" :width="620" aria-label="Model calls">
      <NDrawerContent
        :title="turn > 0 ? `Model calls in turn ${turn} of ${cursor.last.value}` : 'Model calls'"
        closable
      >
        <ErrorNotice :error @retry="reload" />
        <ModelCall v-for="call in calls" :key="call.number" :call />
        <NEmpty
          v-if="!calls?.length && !error"
          :description="
            turn > 0 ? 'No call is stored for this turn.' : 'Step forward to see what each turn asked.'
          "
        />
        <template #footer>
          <NButton size="small" :disabled="turn <= 1" style="margin-right: 8px" @click="cursor.go(turn - 1)"
            >Earlier turn</NButton
          >
          <NButton size="small" :disabled="turn >= cursor.last.value" @click="cursor.go(turn + 1)"
            >Later turn</NButton
          >
        </template>
      </NDrawerContent>
    </NDrawer>
  </template>
</template>
