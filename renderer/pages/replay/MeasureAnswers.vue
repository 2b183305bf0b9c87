<script setup lang="ts">
import { Ruler } from '@lucide/vue'
import { ref } from 'vue'
import { useCall } from '../../app/api'
import MeasuresDrawer from '../../common/MeasuresDrawer.vue'
import TextButton from '../../common/TextButton.vue'
import { useSession } from './session'

const { loaded, lines } = useSession()
const open = ref(false)
const { data: measures } = useCall('episodeMeasures', () =>
  loaded.trunk.saved ? null : { key: loaded.trunk.key },
)
</script>

<template>
  <!-- A branch went another way than the episode that was measured. -->
  <template v-if="measures?.length && lines.shown.value.id === null">
    <TextButton :icon="Ruler" @click="open = true">Measures</TextButton>
    <MeasuresDrawer v-model:show="open" :measures />
  </template>
</template>
