<script setup lang="ts">
import { Copy, Download, FlaskConical, Pencil, Play, Trash2 } from '@lucide/vue'
import { NButton, NDropdown, useDialog, useMessage } from 'naive-ui'
import { ref } from 'vue'
import { useRouter } from 'vue-router'
import { quote } from '../../../engine/words'
import type { InputOf } from '../../../main/api/types'
import { call } from '../../app/api'
import { saveFile } from '../../app/files'
import { useAction } from '../../app/useAction'
import IconButton from '../../common/IconButton.vue'
import { useLibrary, type OpenGame } from './library'
import RenameDialog from './RenameDialog.vue'

type Format = InputOf<'exportGame'>['format']

const props = defineProps<{ game: OpenGame }>()

const FORMATS: { key: Format; label: string }[] = [
  { key: 'yaml', label: 'YAML game file' },
  { key: 'json', label: 'JSON game file' },
  { key: 'csv', label: 'CSV goal table' },
]
const library = useLibrary()
const router = useRouter()
const dialog = useDialog()
const message = useMessage()
const { attempt } = useAction()
const renaming = ref(false)

/** What leaves this view must be the game on show, so it is saved first. */
function withSaved(work: (name: string) => Promise<unknown>): void {
  const { name, session } = props.game
  void attempt(async () => {
    if (session.faults.value.length > 0)
      throw new Error('Mend the problems in this game first, or discard its changes.')
    if (session.unsaved.value) await session.save()
    await work(name)
  })
}

const exportAs = (format: Format): void =>
  withSaved(async (name) => {
    const { text, notices } = await call('exportGame', { name, format })
    await saveFile(`${name}.${format}`, text)
    for (const notice of notices)
      message.info(notice, { closable: true, duration: 10_000, keepAliveOnHover: true })
  })

/** The copy takes any unsaved changes with it, and the original keeps its own. */
const duplicate = (): Promise<unknown> =>
  attempt(async () => {
    const { name, session } = props.game
    const game = await session.inTurn(() => call('duplicateGame', { name }))
    if (session.unsaved.value)
      await call('keepGameDraft', { name: game, draft: JSON.stringify(session.draft.value) })
    await library.reload()
    await router.push({ path: '/games', query: { game } })
  })

function confirmDelete(): void {
  const { game } = props
  dialog.warning({
    title: `Delete ${quote(game.name)}?`,
    content: 'This cannot be undone. Sweeps that were run on it keep their results and replays.',
    positiveText: 'Delete',
    negativeText: 'Cancel',
    positiveButtonProps: { type: 'error' },
    onPositiveClick: () => attempt(() => library.remove(game).then(() => router.replace('/games'))),
  })
}
</script>

<template>
  <div class="actions">
    <template v-if="!game.builtIn">
      <IconButton :icon="Pencil" label="Rename game" @click="renaming = true" />
      <IconButton :icon="Trash2" label="Delete game" @click="confirmDelete" />
      <RenameDialog v-model:show="renaming" :game="game" />
    </template>
    <NButton size="small" @click="duplicate">
      <template #icon><Copy :size="14" /></template>
      {{ game.builtIn ? 'Duplicate to edit' : 'Duplicate' }}
    </NButton>
    <NDropdown trigger="click" :options="FORMATS" @select="exportAs">
      <NButton size="small" aria-haspopup="menu">
        <template #icon><Download :size="14" /></template>
        Export
      </NButton>
    </NDropdown>
    <NButton size="small" @click="withSaved((play) => router.push({ path: '/replay', query: { play } }))">
      <template #icon><Play :size="14" /></template>
      Play
    </NButton>
    <NButton
      size="small"
      type="primary"
      @click="withSaved((game) => router.push({ path: '/design', query: { game } }))"
    >
      <template #icon><FlaskConical :size="14" /></template>
      Design a sweep
    </NButton>
  </div>
</template>

<style scoped>
.actions {
  display: flex;
  flex: none;
  gap: 6px;
}
</style>
