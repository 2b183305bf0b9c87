<script setup lang="ts">
import { ChevronDown, FolderOpen, Plus } from '@lucide/vue'
import { useDropZone } from '@vueuse/core'
import { NButton, NSpin, useMessage } from 'naive-ui'
import { call } from '../app/api'
import { useSweeps } from '../app/sweeps'
import { useAction } from '../app/useAction'
import MenuButton from '../common/MenuButton.vue'
import PageFrame from '../common/PageFrame.vue'
import { openDraft, openSpec, openSpecFile } from '../design/open-draft'
import PresetDataDialog from '../design/PresetDataDialog.vue'
import { usePresets } from '../design/usePresets'
import SweepCard from './SweepCard.vue'
import WelcomePanel from './WelcomePanel.vue'

const sweeps = useSweeps()
const message = useMessage()
const { attempt, busy } = useAction()

async function runPreset(preset: string, data?: string): Promise<void> {
  const { id, notices } = await call('planPreset', { preset, data })
  if (notices.length > 0) message.info(notices.join(' '), { closable: true, duration: 12_000 })
  await sweeps.start(id)
}

const { presets, asking, choose } = usePresets(runPreset)
useDropZone(document.body, (files) => void (files?.length && attempt(() => openSpec(files[0]))))
</script>

<template>
  <PageFrame title="Runs">
    <template #actions>
      <NButton @click="attempt(openSpecFile)">
        <template #icon><FolderOpen :size="16" /></template>Open a spec…
      </NButton>
      <MenuButton :items="presets.map((preset) => ({ label: preset.title, run: () => choose(preset) }))">
        <NButton icon-placement="right">
          <template #icon><ChevronDown :size="16" /></template>Run a preset
        </NButton>
      </MenuButton>
      <NButton :type="sweeps.sweeps.length > 0 ? 'primary' : 'default'" @click="attempt(() => openDraft({}))">
        <template #icon><Plus :size="16" /></template>New sweep
      </NButton>
    </template>

    <div class="runs">
      <NSpin v-if="!sweeps.loaded && !sweeps.error" :delay="300" />
      <WelcomePanel
        v-else-if="sweeps.loaded && sweeps.sweeps.length === 0"
        :presets="presets"
        :busy="busy"
        @run="(preset) => attempt(() => choose(preset))"
      />
      <SweepCard v-for="sweep in sweeps.sweeps" :key="sweep.id" :sweep="sweep" />
    </div>
    <PresetDataDialog v-if="asking" :preset="asking" action="Run" :use="runPreset" @close="asking = null" />
  </PageFrame>
</template>

<style scoped>
.runs {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 10px;
  max-width: 1000px;
  margin: 0 auto;
}
</style>
