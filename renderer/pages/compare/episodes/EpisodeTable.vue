<script setup lang="ts">
import { until } from '@vueuse/core'
import { useMessage } from 'naive-ui'
import { computed, nextTick, onMounted, ref, useId, useTemplateRef, watchEffect } from 'vue'
import { useRouter } from 'vue-router'
import { range, sum } from '../../../../engine/input/numbers'
import { plural } from '../../../../engine/input/words'
import type { Filters } from '../../../../experiments/analysis/axes'
import type { Ordering } from '../../../../experiments/analysis/episode-order'
import type { ListedEpisode } from '../../../../experiments/analysis/episode-page'
import type { Question } from '../../../../experiments/analysis/view'
import { useCall } from '../../../app/api'
import ErrorNotice from '../../../common/ErrorNotice.vue'
import MeasuresDrawer from '../../../common/MeasuresDrawer.vue'
import { replayRoute } from '../replay-route'
import { useRouteState } from '../route-state'
import { columnsOf } from './columns'
import EpisodeHead from './EpisodeHead.vue'
import { useReasons } from './useReasons'
import { ROW_HEIGHT, useRowWindow } from './useRowWindow'

/** Three blocks are fetched at a time: the one in view, and one either side. */
const BLOCK = 80

const props = defineProps<{ sweeps: number[]; revision: string; filters: Filters; question: Question }>()
const [router, message, id] = [useRouter(), useMessage(), useId()]
const { state, change } = useRouteState()

const ordering = computed((): Ordering | undefined => {
  const { sort } = state.value
  return sort ? { by: sort.replace(/^-/, ''), descending: sort.startsWith('-') } : undefined
})

const behind = computed(() => {
  const { figure, measure } = state.value
  return figure === undefined ? undefined : { question: props.question, figure, metric: measure }
})

const scroller = useTemplateRef<HTMLElement>('scroller')
const total = ref(0)
const { first, count, height, travel, reveal } = useRowWindow(scroller, () => total.value)

const {
  data: page,
  error,
  loading,
  reload,
} = useCall(
  'episodePage',
  () => ({
    sweeps: props.sweeps,
    filters: props.filters,
    behind: behind.value,
    ordering: ordering.value,
    offset: Math.max(0, Math.floor(first.value / BLOCK) - 1) * BLOCK,
    count: 3 * BLOCK,
  }),
  () => props.revision,
)
watchEffect(() => (total.value = page.value?.total ?? 0))

const columns = computed(() =>
  page.value ? columnsOf(page.value, state.value.measure ?? props.question.metric) : [],
)
const episodeAt = (row: number): ListedEpisode | undefined => page.value?.episodes[row - page.value.offset]
const rows = computed(() =>
  range(Math.min(count.value + 1, total.value - first.value)).map((i) => ({
    row: first.value + i,
    episode: episodeAt(first.value + i),
  })),
)

const current = ref(0)
const { measures, shown: explaining, show: explain } = useReasons()
const hint = computed(() =>
  columns.value.some(({ judged }) => judged)
    ? "A row opens its replay, and an underlined figure the judge's reasons."
    : 'A row opens its replay.',
)

function moveTo(row: number): void {
  current.value = Math.max(0, Math.min(total.value - 1, row))
  reveal(current.value)
}

async function open(row: number): Promise<void> {
  const episode = episodeAt(row)
  current.value = row
  if (episode?.status === 'failed')
    message.error(`This episode failed, so there is nothing to replay. ${episode.error}`)
  if (episode?.status === 'unplayed') message.info('This episode has not been played yet.')
  if (episode?.status !== 'done') return
  await change({ row, top: first.value })
  await router.push(replayRoute(episode.key!))
}

function showReasons(row: number, metric: string): void {
  current.value = row
  // The drawer gives the focus back, and the arrow keys are the list's.
  scroller.value?.focus()
  void explain(episodeAt(row)!.key!, metric)
}

function sortBy({ by, descending }: Ordering): void {
  moveTo(0)
  void change({ sort: descending ? `-${by}` : by, row: undefined, top: undefined })
}

function onKey(event: KeyboardEvent): void {
  const steps: Partial<Record<string, number>> = {
    ArrowUp: -1,
    ArrowDown: 1,
    PageUp: -count.value,
    PageDown: count.value,
    Home: -Infinity,
    End: Infinity,
  }
  const step = steps[event.key]
  if (step === undefined && event.key !== 'Enter') return
  event.preventDefault()
  if (step === undefined) void open(current.value)
  else moveTo(current.value + step)
}

onMounted(async () => {
  await until(() => total.value > 0 && height.value > 0).toBe(true)
  await nextTick()
  reveal((state.value.top ?? 0) + count.value - 1)
  moveTo(state.value.row ?? 0)
  scroller.value?.focus()
})
</script>

<template>
  <ErrorNotice :error @retry="reload" />
  <div
    ref="scroller"
    class="scroller"
    role="grid"
    aria-label="Episodes"
    tabindex="0"
    :aria-rowcount="total + 1"
    :aria-busy="loading"
    :aria-activedescendant="rows.some(({ row }) => row === current) ? `${id}-${current}` : undefined"
    :style="{ '--columns': columns.map(({ width }) => `minmax(${width}px, 1fr)`).join(' ') }"
    @keydown.self="onKey"
  >
    <div
      class="track"
      :style="{ height: `${height + travel}px`, minWidth: `${sum(columns.map(({ width }) => width))}px` }"
    >
      <div class="window" :style="{ height: `${height}px` }">
        <EpisodeHead :columns :ordering @sort="sortBy" />
        <div
          v-for="{ row, episode } in rows"
          :id="`${id}-${row}`"
          :key="row"
          role="row"
          class="row selectable"
          :class="episode?.status"
          :style="{ height: `${ROW_HEIGHT}px` }"
          :aria-rowindex="row + 2"
          :aria-selected="row === current"
          :title="episode?.error ?? undefined"
          @click="open(row)"
        >
          <div
            v-for="column in columns"
            :key="column.name"
            role="gridcell"
            class="clipped"
            :class="{ numeric: column.numeric }"
          >
            <button
              v-if="column.judged && episode?.status === 'done'"
              class="bare judged"
              title="Show the judge's reasons"
              :tabindex="row === current ? 0 : -1"
              @click.stop="showReasons(row, column.name)"
            >
              {{ column.cell(episode) }}
            </button>
            <template v-else>{{ episode && column.cell(episode) }}</template>
          </div>
        </div>
      </div>
    </div>
  </div>
  <p class="muted small" role="status">
    {{ page ? `${plural(total, 'episode')}. ${hint}` : error ? '' : 'Loading…' }}
  </p>
  <MeasuresDrawer v-model:show="explaining" :measures />
</template>

<style scoped>
.scroller {
  flex: 1;
  min-height: 0;
  overflow: auto;
  overflow-anchor: none;
  border: 1px solid var(--border);
  border-radius: 6px;
}
.window {
  position: sticky;
  top: 0;
  overflow: clip;
}
.row {
  display: grid;
  grid-template-columns: var(--columns);
  align-items: center;
  border-bottom: 1px solid var(--border);
}
.row > div {
  padding: 0 8px;
}
.numeric {
  text-align: right;
}
.judged {
  min-width: 32px;
  color: var(--accent);
  text-decoration: underline;
}
.judged:focus-visible {
  outline-offset: -2px;
}
.failed {
  color: var(--danger);
}
.unplayed {
  color: var(--muted);
}
</style>
