<script setup lang="ts">
import { shallowRef } from 'vue'
import { plural } from '../../../engine/input/words'
import { call } from '../../app/api'
import EndpointDialog from './EndpointDialog.vue'
import EntryRow from './EntryRow.vue'
import { useSaver, type Settings } from './settings'
import SettingsSection from './SettingsSection.vue'

defineProps<{ settings: Settings }>()

const saved = useSaver()
const dialog = shallowRef<{ editing?: Settings['endpoints'][number] } | null>(null)

const describe = ({
  url,
  keyVariable,
  keyStored,
  concurrency,
}: NonNullable<Settings['environment']>): string =>
  [
    url,
    keyVariable ? `key from ${keyVariable}` : keyStored ? 'key in the key store' : 'no key',
    `${plural(concurrency, 'call')} at once`,
  ].join(' · ')
</script>

<template>
  <SettingsSection title="Endpoints" adds="endpoint" @add="dialog = {}">
    <template #help>
      Any OpenAI-compatible server. <code>OPENAI_API_KEY</code> and <code>OPENAI_BASE_URL</code> name one with
      no set-up.
    </template>
    <EntryRow
      v-if="settings.environment"
      name="From the environment"
      :detail="describe(settings.environment)"
    />
    <EntryRow
      v-for="endpoint in settings.endpoints"
      :key="endpoint.name"
      :name="endpoint.name"
      :detail="describe(endpoint)"
      :remove="() => saved(call('removeEndpoint', { name: endpoint.name }))"
      @edit="dialog = { editing: endpoint }"
    />
    <EndpointDialog v-if="dialog" :settings :editing="dialog.editing" @close="dialog = null" />
  </SettingsSection>
</template>
