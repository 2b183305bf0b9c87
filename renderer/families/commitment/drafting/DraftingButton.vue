<script setup lang="ts">
import { LoaderCircle, ScrollText } from '@lucide/vue'
import { whenever } from '@vueuse/core'
import { NModal, useMessage } from 'naive-ui'
import { useRouter } from 'vue-router'
import { plural } from '../../../../engine/input/words'
import TextButton from '../../../common/TextButton.vue'
import DraftingForm from './DraftingForm.vue'
import { useDrafting } from './drafting'
import DraftingProgress from './DraftingProgress.vue'

const NOTICES_SHOWN = 3

const drafting = useDrafting()
const router = useRouter()
const message = useMessage()

/** Drafting that ends while its dialog is closed does not take the user from another game. */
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
  <TextButton :icon="drafting.running ? LoaderCircle : ScrollText" @click="drafting.show = true">{{
    drafting.running ? 'Drafting…' : 'Draft from papers…'
  }}</TextButton>
  <NModal
    v-model:show="drafting.show"
    preset="dialog"
    title="Draft a game from papers"
    aria-label="Draft a game from papers"
    :show-icon="false"
    close-focusable
    style="width: 760px"
  >
    <DraftingProgress v-if="drafting.running" :status="drafting.status!" />
    <DraftingForm v-else />
  </NModal>
</template>
