<script setup lang="ts">
import { LoaderCircle, ScrollText } from '@lucide/vue'
import { whenever } from '@vueuse/core'
import { NButton, NModal, useMessage } from 'naive-ui'
import { useRouter } from 'vue-router'
import { plural } from '../../../../engine/input/words'
import DraftForm from './DraftForm.vue'
import { useDrafting } from './drafting'
import DraftProgress from './DraftProgress.vue'

const NOTICES_SHOWN = 3

const drafting = useDrafting()
const router = useRouter()
const message = useMessage()

/** A draft that ends while its dialog is closed does not take the user from another game. */
function finish(game: string): void {
  const { notices } = drafting.status!
  const more = notices.length - NOTICES_SHOWN
  const said = [`Drafted ${game}.`, ...notices.slice(0, NOTICES_SHOWN)]
  if (more > 0) said.push(`See its description for ${plural(more, 'more note')}.`)
  message.create(said.join(' '), {
    type: notices.length > 0 ? 'warning' : 'success',
    closable: true,
    duration: 10_000,
    keepAliveOnHover: true,
  })
  if (drafting.show) void router.push({ path: '/games', query: { game } })
  drafting.show = false
  drafting.reset()
}

whenever(() => drafting.status?.game, finish, { immediate: true })
whenever(
  () => drafting.status?.state === 'failed',
  () => (drafting.show = true),
)
</script>

<template>
  <NButton size="small" @click="drafting.show = true">
    <template #icon><component :is="drafting.running ? LoaderCircle : ScrollText" :size="14" /></template>
    {{ drafting.running ? 'Drafting…' : 'Draft from papers…' }}
  </NButton>
  <NModal
    v-model:show="drafting.show"
    preset="dialog"
    title="Draft a game from papers"
    aria-label="Draft a game from papers"
    :show-icon="false"
    close-focusable
    style="width: 760px"
  >
    <DraftProgress v-if="drafting.running" :status="drafting.status!" />
    <DraftForm v-else />
  </NModal>
</template>
