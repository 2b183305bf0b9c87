<script setup lang="ts">
import { computed } from 'vue'
import type { Episode } from '../../../../engine/core/episode'
import { talkOf } from '../../../../engine/core/talk'
import { useSession } from '../session'
import MessageField from './MessageField.vue'
import MessageList from './MessageList.vue'

const { lines, rival, viewer } = useSession()
const talking = (episode: Episode | null): Episode | null =>
  episode && talkOf(episode.setup.settings) !== 'off' ? episode : null
const own = computed(() => talking(lines.shown.value.episode))
const isPlaying = computed(() => viewer.people.value.length > 0)
const other = computed(() => (isPlaying.value ? null : talking(rival.episode.value)))
</script>

<template>
  <div v-if="own || other" class="column conversations">
    <MessageList v-if="own" title="Conversation" :episode="own" />
    <MessageList v-if="other" title="Second episode's messages" :episode="other" />
    <MessageField v-if="own && (isPlaying || !rival.choice.value)" />
  </div>
</template>

<style scoped>
.conversations {
  width: clamp(260px, 21vw, 440px);
  min-height: 0;
  padding: 8px 8px 8px 0;
}
</style>
