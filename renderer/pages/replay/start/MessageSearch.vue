<script setup lang="ts">
import { NButton, NInput, NPagination, NSelect } from 'naive-ui'
import { computed, ref, watch } from 'vue'
import { useRoute, useRouter } from 'vue-router'
import { plural } from '../../../../engine/input/words'
import { useCall } from '../../../app/api'
import { useSweeps } from '../../../app/sweeps'
import ErrorNotice from '../../../common/ErrorNotice.vue'

const PAGE = 20
const EVERYWHERE = 0

const [route, router, sweeps] = [useRoute(), useRouter(), useSweeps()]
const wholeIn = (name: string): number => Math.max(0, Math.trunc(Number(route.query[name])) || 0)
// The search lives in the address, so that Back from a replay returns to it.
const search = computed(() => ({
  said: typeof route.query.said === 'string' ? route.query.said : '',
  sweep: wholeIn('sweep'),
  page: wholeIn('page') || 1,
}))
const typed = ref('')
watch(
  () => search.value.said,
  (said) => (typed.value = said),
  { immediate: true },
)

const { data, error, loading, reload } = useCall('searchMessages', () => {
  const { said, sweep, page } = search.value
  return said ? { text: said, sweep: sweep || undefined, offset: (page - 1) * PAGE, count: PAGE } : null
})

async function show(changes: Partial<typeof search.value>): Promise<void> {
  const { said, sweep, page } = { ...search.value, page: 1, ...changes }
  const query = { said: said || undefined, sweep: sweep || undefined, page: page > 1 ? page : undefined }
  // The router gives a failure for the address that it already has. More may have been said since.
  if (await router.replace({ query })) await reload()
}

const places = computed(() => [
  { label: 'All sweeps and finished games', value: EVERYWHERE },
  ...sweeps.sweeps.map(({ id, name }) => ({ label: name, value: id })),
])
</script>

<template>
  <section class="panel" aria-label="Search transcripts">
    <h2>Search transcripts</h2>
    <form class="flex-row" role="search" @submit.prevent="show({ said: typed.trim() })">
      <NInput
        v-model:value="typed"
        placeholder="Words that somebody said"
        :input-props="{ 'aria-label': 'Words that somebody said', dir: 'auto' }"
      />
      <div class="place" role="group" aria-label="Where to search">
        <NSelect
          :value="search.sweep"
          :options="places"
          @update:value="show({ sweep: $event, said: typed.trim() })"
        />
      </div>
      <NButton attr-type="submit" :loading>Search</NButton>
    </form>
    <ErrorNotice :error :on-retry="reload" />
    <template v-if="data">
      <div class="flex-row count">
        <p class="muted grow" role="status">
          {{
            data.messages > 0
              ? `${plural(data.messages, 'message')} in ${plural(data.episodes, 'episode')}`
              : 'No message has these words.'
          }}
        </p>
        <NPagination
          v-if="data.messages > PAGE || search.page > 1"
          :page="search.page"
          :page-size="PAGE"
          :item-count="data.messages"
          size="small"
          @update:page="show({ page: $event })"
        />
      </div>
      <ul>
        <li v-for="(hit, place) in data.hits" :key="place">
          <RouterLink class="selectable" :to="{ path: `/replay/${hit.key}`, query: { turn: hit.turn + 1 } }">
            <p class="flex-row small muted">
              <span class="clipped grow">
                <bdi class="bold">{{ hit.from }}</bdi> (<bdi>{{ hit.agent }}</bdi
                >)<template v-if="hit.to">
                  to <bdi>{{ hit.to.join(', ') }}</bdi></template
                >
              </span>
              <span class="clipped">
                <bdi>{{ hit.sweep ?? 'Saved game' }}</bdi> · <bdi>{{ hit.game }}</bdi> · seed {{ hit.seed }} ·
                {{ hit.date }}
              </span>
            </p>
            <p dir="auto">
              {{ hit.before }}<mark>{{ hit.match }}</mark
              >{{ hit.after }}
            </p>
          </RouterLink>
        </li>
      </ul>
    </template>
  </section>
</template>

<style scoped>
section {
  min-width: 0;
}
form,
.count {
  margin-top: 8px;
}
.place {
  flex: 0 0 260px;
  min-width: 0;
}
.count {
  margin-bottom: 8px;
}
a {
  display: block;
  overflow: clip;
  padding: 6px 4px;
  border-top: 1px solid var(--border);
  color: inherit;
  text-decoration: none;
  overflow-wrap: anywhere;
}
mark {
  background: var(--accent-soft);
  color: var(--accent);
  font-weight: 600;
}
</style>
