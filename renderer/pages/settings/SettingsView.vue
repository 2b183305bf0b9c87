<script setup lang="ts">
import { NSkeleton } from 'naive-ui'
import { computed } from 'vue'
import { useRoute, useRouter } from 'vue-router'
import ChoiceButtons from '../../common/ChoiceButtons.vue'
import ErrorNotice from '../../common/ErrorNotice.vue'
import PageFrame from '../../common/PageFrame.vue'
import AgentList from './AgentList.vue'
import CapFields from './CapFields.vue'
import EndpointList from './EndpointList.vue'
import GeneralSettings from './GeneralSettings.vue'
import ModelList from './ModelList.vue'
import PromptList from './PromptList.vue'
import { provideSettings } from './settings'

const PAGES = [
  { name: 'general', label: 'General', parts: [] },
  { name: 'models', label: 'Language models', parts: [EndpointList, ModelList, CapFields] },
  { name: 'prompts', label: 'Prompts', parts: [PromptList] },
  { name: 'agents', label: 'Your agents', parts: [AgentList] },
]

const [route, router] = [useRoute(), useRouter()]
const page = computed(() => PAGES.find(({ name }) => name === route.query.page) ?? PAGES[0])
const { data: settings, error, reload } = provideSettings()
</script>

<template>
  <PageFrame title="Settings">
    <template #toolbar>
      <ChoiceButtons
        :model-value="page.name"
        label="Page"
        :choices="PAGES"
        @update:model-value="router.replace({ query: { page: $event } })"
      />
    </template>
    <div class="settings">
      <GeneralSettings v-if="page.name === 'general'" />
      <template v-else-if="settings">
        <component :is="part" v-for="(part, place) in page.parts" :key="page.name + place" :settings />
        <p class="muted small">
          The <code>parley</code> command shares these settings, which are in <code>{{ settings.path }}</code>
        </p>
      </template>
      <ErrorNotice v-else-if="error" :error title="The settings cannot be read" @retry="reload" />
      <NSkeleton v-else height="120px" :sharp="false" />
    </div>
  </PageFrame>
</template>

<style scoped>
.settings {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 12px;
  max-width: 720px;
  margin: 0 auto;
  overflow-wrap: anywhere;
}
</style>
