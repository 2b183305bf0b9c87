<script setup lang="ts">
import { GitBranch, GitCommitVertical, Pencil, Trash2 } from '@lucide/vue'
import { NInput, useDialog } from 'naive-ui'
import { ref } from 'vue'
import IconButton from '../../common/IconButton.vue'
import BoardPanel from './BoardPanel.vue'
import type { Line } from './lines'
import { lineChoice } from './rival'
import { useSession } from './session'

const { cursor, lines, rival } = useSession()
const { all, shown, shownId } = lines
const dialog = useDialog()
const renaming = ref<{ id: number; name: string } | null>(null)
const vFocus = { mounted: (element: HTMLElement): void => element.querySelector('input')?.select() }

function show({ id, fork }: Line): void {
  if (rival.choice.value === lineChoice(id)) rival.choice.value = lineChoice(shown.value.id)
  shownId.value = id
  // Before its fork, a branch looks like any other line.
  if (id !== null && cursor.turn.value <= fork) cursor.go(fork + 1)
}

function finishRenaming(): void {
  const name = renaming.value?.name.trim()
  if (name) void lines.rename(renaming.value!.id, name)
  renaming.value = null
}

function confirmRemoval({ id, name }: Line): void {
  dialog.warning({
    title: 'Delete this branch?',
    content: `“${name}” will be gone for good. The record stays.`,
    positiveText: 'Delete',
    negativeText: 'Keep',
    async onPositiveClick() {
      if (rival.choice.value === lineChoice(id)) rival.choice.value = null
      await lines.remove(id!)
    },
  })
}
</script>

<template>
  <BoardPanel v-if="all.length > 1" title="Branches" class="branches">
    <template #note>never counted in statistics</template>
    <ul class="small">
      <li v-for="line in all" :key="line.id ?? 0" :class="{ shown: line === shown }">
        <component :is="line.id === null ? GitCommitVertical : GitBranch" :size="14" class="muted" />
        <NInput
          v-if="renaming && renaming.id === line.id"
          v-model:value="renaming.name"
          v-focus
          size="tiny"
          :maxlength="200"
          :input-props="{ 'aria-label': 'Name of the branch' }"
          @blur="finishRenaming"
          @keydown.enter="finishRenaming"
          @keydown.esc="renaming = null"
        />
        <button
          v-else
          class="bare clipped"
          :title="line.name"
          :aria-current="line === shown"
          @click="show(line)"
        >
          {{ line.name }}
        </button>
        <template v-if="line.id !== null && line === shown">
          <IconButton
            :icon="Pencil"
            label="Rename the branch"
            @click="renaming = { id: line.id, name: line.name }"
          />
          <IconButton :icon="Trash2" label="Delete the branch" @click="confirmRemoval(line)" />
        </template>
      </li>
    </ul>
  </BoardPanel>
</template>

<style scoped>
.branches {
  flex: none;
  max-height: 160px;
}
li {
  display: flex;
  align-items: center;
  height: 28px;
  padding: 0 4px 0 10px;
}
li > svg {
  flex: none;
  margin-right: 6px;
}
.bare {
  flex: 1;
  height: 24px;
}
.shown {
  background: var(--accent-soft);
}
</style>
