<script setup lang="ts">
import { MessageSquareText } from '@lucide/vue'
import { NButton, NDrawer, NDrawerContent, NEmpty } from 'naive-ui'
import { computed, ref } from 'vue'
import { isModel } from '../../../engine/core/external'
import { agentsOf } from '../../../engine/core/lineup'
import { useCall } from '../../app/api'
import ErrorNotice from '../../common/ErrorNotice.vue'
import ModelCall from './ModelCall.vue'
import { useSession } from './session'

const { loaded, cursor, lines } = useSession()
const { trunk } = loaded
const open = ref(false)
const turn = cursor.turn

/** A branch shares the trunk's calls only as far as it shares its moves. */
const onTrunk = computed(() => {
  const [shown, played] = [lines.shown.value.episode, trunk].map(({ moves }) =>
    JSON.stringify(moves.slice(0, turn.value)),
  )
  return shown === played
})
const {
  data: calls,
  error,
  reload,
} = useCall('modelCalls', () =>
  open.value && turn.value > 0 && onTrunk.value ? { key: trunk.key, turn: turn.value - 1 } : null,
)
</script>

<template>
  <template v-if="agentsOf(trunk.setup).some(isModel)">
    <NButton size="small" @click="open = true">
      <template #icon><MessageSquareText :size="14" /></template>Model calls
    </NButton>
    <NDrawer v-model:show="open" :width="620" aria-label="Model calls">
      <NDrawerContent
        :title="turn > 0 ? `Model calls in turn ${turn} of ${cursor.last.value}` : 'Model calls'"
        closable
      >
        <ErrorNotice :error="error" @retry="reload" />
        <ModelCall v-for="call in calls" :key="call.number" :call="call" />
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
