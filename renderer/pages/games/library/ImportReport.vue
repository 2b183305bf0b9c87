<script setup lang="ts">
import { NAlert, NButton, NModal } from 'naive-ui'
import { computed } from 'vue'
import { plural } from '../../../../engine/input/words'
import type { ImportOutcome } from './import-games'

const props = defineProps<{ outcomes: ImportOutcome[] }>()
const show = defineModel<boolean>('show')

const title = computed(
  (): string =>
    `Imported ${props.outcomes.filter(({ name }) => name).length} of ${plural(props.outcomes.length, 'file')}`,
)
</script>

<template>
  <NModal
    v-model:show="show"
    preset="dialog"
    :title
    :aria-label="title"
    :show-icon="false"
    :closable="false"
    style="width: 680px"
  >
    <div class="outcomes">
      <NAlert
        v-for="({ file, name, messages }, index) in outcomes"
        :key="index"
        :type="!name ? 'error' : messages.length > 0 ? 'warning' : 'success'"
      >
        <b>{{ file }}</b> {{ name ? `is in the library as “${name}”.` : 'was not imported.' }}
        <p v-for="message in messages" :key="message">{{ message }}</p>
      </NAlert>
    </div>
    <template #action>
      <NButton size="small" type="primary" @click="show = false">Done</NButton>
    </template>
  </NModal>
</template>

<style scoped>
.outcomes {
  display: grid;
  gap: 8px;
  max-height: 60vh;
  overflow-y: auto;
  overflow-wrap: anywhere;
}
</style>
