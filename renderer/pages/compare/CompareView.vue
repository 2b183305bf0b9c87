<script setup lang="ts">
import { NButton, NEmpty, NSpin } from 'naive-ui'
import { computed, ref, watchEffect } from 'vue'
import { useSweeps } from '../../app/sweeps'
import PageFrame from '../../common/PageFrame.vue'
import ComparisonPage from './ComparisonPage.vue'
import { useRouteState } from './route-state'

const list = useSweeps()
const { state, change } = useRouteState()

const sweep = computed(() => (state.value.sweep === undefined ? undefined : list.byId(state.value.sweep)))
const beside = computed(() =>
  list.sweeps.find(({ id }) => id === state.value.beside && id !== state.value.sweep),
)

// The list may not have heard yet of a sweep that has only just been made.
const refreshed = ref(false)
void list.reload().then(() => (refreshed.value = true))

watchEffect(() => {
  if (refreshed.value && state.value.sweep === undefined && list.sweeps.length > 0) {
    void change({ sweep: list.sweeps[0].id })
  }
})
</script>

<template>
  <ComparisonPage v-if="sweep" :sweep :beside />
  <PageFrame v-else title="Compare">
    <div class="nothing">
      <NSpin v-if="!refreshed || !list.loaded" aria-label="Loading the sweeps" />
      <NEmpty
        v-else-if="list.sweeps.length === 0"
        description="There is nothing to compare until a sweep has run."
      >
        <template #extra>
          <NButton type="primary" @click="$router.push('/runs')">Go to Runs</NButton>
        </template>
      </NEmpty>
      <NEmpty
        v-else-if="state.sweep !== undefined"
        description="There is no such sweep. It may have been deleted."
      >
        <template #extra>
          <NButton type="primary" @click="$router.replace('/compare')">Open the newest</NButton>
        </template>
      </NEmpty>
    </div>
  </PageFrame>
</template>

<style scoped>
.nothing {
  display: grid;
  height: 100%;
  place-content: center;
}
</style>
