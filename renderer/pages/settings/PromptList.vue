<script setup lang="ts">
import { NTag } from 'naive-ui'
import { shallowRef } from 'vue'
import EntryRow from './EntryRow.vue'
import PromptEditor from './PromptEditor.vue'
import type { Settings } from './settings'
import SettingsSection from './SettingsSection.vue'

defineProps<{ settings: Settings }>()

const editing = shallowRef<Settings['prompts'][number] | null>(null)
</script>

<template>
  <SettingsSection title="Prompts">
    <template #help>
      A game's prompts are part of an episode's key. After a change, that family's model episodes are played
      afresh, and the old ones stay apart in results.
    </template>
    <EntryRow
      v-for="prompt in settings.prompts"
      :key="prompt.name"
      :name="prompt.name"
      :detail="prompt.help"
      @edit="editing = prompt"
    >
      <template #actions
        ><NTag v-if="prompt.override" size="small" type="info" :bordered="false">changed</NTag></template
      >
    </EntryRow>
    <PromptEditor v-if="editing" :prompt="editing" @close="editing = null" />
  </SettingsSection>
</template>
