<script setup lang="ts">
import { Trash2 } from '@lucide/vue'
import { NEmpty, NTag } from 'naive-ui'
import { shallowRef } from 'vue'
import { plural } from '../../../../engine/input/words'
import { call, useCall } from '../../../app/api'
import ErrorNotice from '../../../common/ErrorNotice.vue'
import IconButton from '../../../common/IconButton.vue'
import PromptDialog from '../../../common/PromptDialog.vue'

const emit = defineEmits<{ deleted: [] }>()

const { data: games, error, reload } = useCall('savedGames', () => ({}))
const doomed = shallowRef<{ key: string; label: string } | null>(null)
const when = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' })

async function remove(): Promise<void> {
  await call('deleteSavedGame', { key: doomed.value!.key })
  emit('deleted')
  await reload()
}
</script>

<template>
  <section class="panel" aria-label="Saved games">
    <h2>Saved games</h2>
    <ErrorNotice :error :on-retry="reload" />
    <NEmpty
      v-if="games?.length === 0"
      description="Games that you play, and files that you open, are kept here."
    />
    <ul>
      <li v-for="game in games" :key="game.key">
        <RouterLink :to="`/replay/${game.key}`" class="clipped" :title="game.label">{{
          game.label
        }}</RouterLink>
        <span class="muted clipped" :title="game.players">{{ game.players }}</span>
        <span class="clipped">
          <NTag size="small" :bordered="false" :type="game.over ? 'default' : 'info'">
            {{ game.over ? 'finished' : `at turn ${game.turns + 1}` }}
          </NTag>
          <span v-if="game.branches > 0" class="small muted"
            >&nbsp; {{ plural(game.branches, 'branch', 'branches') }}</span
          >
        </span>
        <span class="small muted numeric clipped">{{ when.format(new Date(game.updatedAt)) }}</span>
        <IconButton :icon="Trash2" :label="`Delete ${game.label}`" @click="doomed = game" />
      </li>
    </ul>
    <PromptDialog
      v-if="doomed"
      title="Delete this game?"
      action="Delete"
      destructive
      :submit="remove"
      @close="doomed = null"
    >
      <p>“{{ doomed.label }}” and its branches will be gone for good. Files that you exported stay.</p>
    </PromptDialog>
  </section>
</template>

<style scoped>
.n-empty {
  margin: 32px 0;
}
ul {
  margin: 8px 0 0;
}
li {
  display: grid;
  grid-template-columns: minmax(0, 2fr) minmax(0, 3fr) 170px 150px auto;
  gap: 12px;
  align-items: center;
  padding: 4px 0;
  border-top: 1px solid var(--border);
}
</style>
