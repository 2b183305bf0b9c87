<script setup lang="ts">
import { Download } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { saveFile } from '../../app/files'
import MenuButton from '../../common/MenuButton.vue'
import { REPLAY_WORKER, useAnalyst } from './analyst'
import { useSession } from './session'

const { loaded, lines } = useSession()
const { run, busy, cancel } = useAnalyst(REPLAY_WORKER)

async function save(task: 'episodeFile' | 'transcript', ending: string): Promise<void> {
  const { id, episode } = lines.shown.value
  const text = await run(task, episode)
  const name = [episode.label, loaded.trunk.key.slice(0, 8), ...(id === null ? [] : [`branch-${id}`])].join(
    '-',
  )
  if (text !== undefined) await saveFile(`${name}.${ending}`, text)
}

const items = [
  { label: 'Episode file (JSON)', run: () => save('episodeFile', 'json') },
  { label: 'Transcript (text)', run: () => save('transcript', 'txt') },
]
</script>

<template>
  <NButton v-if="busy" size="small" @click="cancel">Cancel export</NButton>
  <MenuButton v-else :items>
    <NButton size="small">
      <template #icon><Download :size="15" /></template>
      Export
    </NButton>
  </MenuButton>
</template>
