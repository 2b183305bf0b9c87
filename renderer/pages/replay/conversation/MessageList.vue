<script setup lang="ts">
import { Lock } from '@lucide/vue'
import { useElementSize } from '@vueuse/core'
import { NButton } from 'naive-ui'
import { computed, useTemplateRef, watch } from 'vue'
import type { Episode } from '../../../../engine/core/episode'
import { replay } from '../../../../engine/core/play'
import { aliasesOf, dateOf, describeDate, hears, isAddressed, talkOf } from '../../../../engine/core/talk'
import { seriesColour } from '../../../../experiments/analysis/palette'
import { isDark } from '../../../app/theme'
import BoardPanel from '../BoardPanel.vue'
import { useSession } from '../session'

const props = defineProps<{ title: string; episode: Episode }>()

const { family, cursor, viewer } = useSession()
const played = computed(() => replay(family, props.episode))
const isPlaying = computed(() => viewer.people.value.length > 0)
const names = computed(() => (isPlaying.value ? aliasesOf(played.value.match) : played.value.match.seats))
/** Until one of several people has taken the keyboard, only what all of them have heard may show. */
const listeners = computed(() =>
  viewer.curtained.value || viewer.seat.value === null ? viewer.people.value : [viewer.seat.value],
)
const awaited = computed(() =>
  viewer.curtained.value && isAddressed(played.value.match, talkOf(props.episode.setup.settings))
    ? viewer.seat.value
    : null,
)

const entries = computed(() => {
  const { match, states, messages } = played.value
  const nameOf = (seat: string): string => names.value[match.seats.indexOf(seat)]
  return messages
    .filter((message) => listeners.value.every((seat) => hears(match, states.at(-1), seat, message)))
    .map(({ turn, from, to, text }) => ({
      text,
      seat: match.seats.indexOf(from),
      to: to?.map(nameOf).join(', '),
      date: describeDate(dateOf(match, states.at(-1), turn)),
      // The cursor has no place for a turn that is still under way.
      at: Math.min(turn + 1, props.episode.moves.length),
    }))
})

const list = useTemplateRef<HTMLElement>('list')
const { height } = useElementSize(() => list.value?.parentElement)
watch(
  [cursor.turn, entries, height],
  () => {
    const items = [...(list.value?.children ?? [])]
    const latest = entries.value.findLastIndex(({ at }) => at <= cursor.turn.value)
    const first = entries.value.findIndex(({ at }) => at === cursor.turn.value)
    // Of a message that is taller than the panel, the start matters most.
    items[Math.max(0, latest)]?.scrollIntoView({ block: 'nearest' })
    items[first]?.firstElementChild?.scrollIntoView({ block: 'nearest' })
  },
  { flush: 'post' },
)
</script>

<template>
  <BoardPanel :title class="grow">
    <template v-if="isPlaying" #note>
      {{ listeners.length > 1 ? 'heard by all of you' : `as ${names[listeners[0]]} hears it` }}
    </template>
    <ol ref="list">
      <li
        v-for="({ seat, to, date, text, at }, place) in entries"
        :key="place"
        class="selectable small"
        :class="{ muted: at > cursor.turn.value }"
        :aria-current="at === cursor.turn.value"
        @click="cursor.go(at)"
      >
        <button class="bare heading">
          <span class="grow">
            <i class="dot" :style="{ background: seriesColour(seat, isDark) }" />
            <bdi class="bold">{{ names[seat] }}</bdi>
            <span v-if="to" class="muted"
              >{{ ' ' }}<Lock :size="10" aria-label="privately" /> to <bdi>{{ to }}</bdi></span
            >
          </span>
          <span class="muted date">{{ date }}</span>
        </button>
        <p>{{ text }}</p>
      </li>
    </ol>
    <p v-if="entries.length === 0" class="muted small notice">
      {{ isPlaying ? 'No messages so far.' : 'Nobody spoke.' }}
    </p>
    <p v-if="awaited !== null" class="notice unveil small muted">
      To read private messages, take the keyboard.
      <NButton size="small" block @click="viewer.takeKeyboard">
        <span class="clipped">I am {{ names[awaited] }}</span>
      </NButton>
    </p>
  </BoardPanel>
</template>

<style scoped>
li {
  /* Marks that are stacked on one letter must not cover the next message. */
  overflow: clip;
  padding: 6px 10px;
  border-top: 1px solid var(--border);
  overflow-wrap: anywhere;
}
.heading {
  display: flex;
  gap: 8px;
  width: 100%;
  scroll-margin: 6px;
}
.date {
  flex: none;
  font-size: 11px;
}
li p {
  white-space: pre-wrap;
  /* Each line runs in the direction of its own script. */
  unicode-bidi: plaintext;
}
.notice {
  padding: 6px 10px;
}
.unveil {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 4px;
  position: sticky;
  bottom: 0;
  background: var(--surface);
}
</style>
