<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed } from 'vue'
import { machineOf } from '../../../../engine/games/bargaining/negotiation'
import BoardPanel from '../../../pages/replay/BoardPanel.vue'
import { useSession } from '../../../pages/replay/session'
import { briefingOf } from './briefing'
import MoveComposer from './MoveComposer.vue'
import type { ReplayedEpisode } from './scene'

const props = defineProps<{ replayed: ReplayedEpisode; seat: number }>()

const { busy, extend } = useSession().lines
const view = computed(() => machineOf(props.replayed.negotiation).observe(props.replayed.end, props.seat))
</script>

<template>
  <BoardPanel title="Your move" class="grow">
    <template #note>{{ view.role }} · round {{ view.round }} of {{ view.rounds }}</template>
    <div class="stack play">
      <p v-for="line in briefingOf(view)" :key="line">{{ line }}</p>
      <MoveComposer
        v-if="replayed.end.seat === seat"
        :view
        :disabled="busy"
        @move="(move) => extend({ move })"
      />
      <NButton v-else size="small" type="primary" :loading="busy" @click="extend()"
        >Let the other side move</NButton
      >
    </div>
  </BoardPanel>
</template>

<style scoped>
.play {
  padding: 0 10px 10px;
  font-size: 12px;
  overflow-wrap: anywhere;
}
</style>
