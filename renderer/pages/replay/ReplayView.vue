<script setup lang="ts">
import { NButton, NSpin } from 'naive-ui'
import { computed, defineAsyncComponent } from 'vue'
import { useRoute, useRouter } from 'vue-router'
import { useCall } from '../../app/api'
import ErrorNotice from '../../common/ErrorNotice.vue'
import PageFrame from '../../common/PageFrame.vue'
import ReplayBoard from './ReplayBoard.vue'

const StartPage = defineAsyncComponent(() => import('./start/StartPage.vue'))

const [route, router] = [useRoute(), useRouter()]
const key = computed(() => String(route.params.key ?? ''))
const { data, error, loading, reload } = useCall('episode', () => (key.value ? { key: key.value } : null))
</script>

<template>
  <StartPage v-if="!key" />
  <ReplayBoard v-else-if="data && !loading" :key :loaded="data" />
  <PageFrame v-else title="Replay">
    <template #actions>
      <NButton size="small" @click="router.push('/replay')">Open another</NButton>
    </template>
    <NSpin v-if="loading" :delay="200" aria-label="Opening the episode"><div style="height: 50vh" /></NSpin>
    <ErrorNotice v-else :error title="The episode cannot be opened" :on-retry="reload" />
  </PageFrame>
</template>
