<script setup lang="ts">
import { ChevronDown, FolderOpen, Plus } from '@lucide/vue'
import { useDropZone } from '@vueuse/core'
import { NButton, NSpin, useMessage } from 'naive-ui'
import { describeImport, GZIP_START, isPackStart, PACK_ENDING } from '../../../engine/input/pack-file'
import { call, sendFile } from '../../app/api'
import { pickFiles } from '../../app/files'
import { useSweeps } from '../../app/sweeps'
import { useAction } from '../../app/useAction'
import MenuButton from '../../common/MenuButton.vue'
import PageFrame from '../../common/PageFrame.vue'
import { openDraft, openSpec } from '../design/open-draft'
import PresetDataDialog from '../design/PresetDataDialog.vue'
import { usePresets, type Presets } from '../design/usePresets'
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

async function open([file]: File[]): Promise<void> {
  if (!file) return
  // What cannot be read is left for the spec's reader to explain.
  const start = await file
    .slice(0, GZIP_START.length)
    .arrayBuffer()
    .catch(() => new ArrayBuffer(0))
  if (!isPackStart(new Uint8Array(start))) return openSpec(file)
  const waiting = message.loading(`Checking and importing ${file.name}…`, { duration: 0 })
  const imported = await sendFile('importPack', { fileName: file.name }, file).finally(() =>
    waiting.destroy(),
  )
  message.success(describeImport(imported), { closable: true, duration: 10_000 })
  await sweeps.reload()
}

const pickAndOpen = async (): Promise<void> =>
  open(await pickFiles({ accept: `.yaml,.yml,.json,${PACK_ENDING}` }))

const { presets, asking, choose }: Presets = usePresets(async (preset) =>
  // A study that can cost money is looked at first.
  presets.value.some(({ name, needsModel }) => name === preset && needsModel)
    ? openDraft({ preset })
    : runPreset(preset),
)
useDropZone(document.body, (files) => void attempt(() => open(files ?? [])))
</script>

<template>
  <PageFrame title="Runs">
    <template #actions>
      <NButton @click="attempt(pickAndOpen)">
        <template #icon><FolderOpen :size="16" /></template>Open a spec or pack…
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
        :presets
        :busy
        @run="(preset) => attempt(() => choose(preset))"
      />
      <SweepCard v-for="sweep in sweeps.sweeps" :key="sweep.id" :sweep />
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
