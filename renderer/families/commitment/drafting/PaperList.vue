<script setup lang="ts">
import { FilePlus, Trash2 } from '@lucide/vue'
import { useDropZone } from '@vueuse/core'
import { NAlert } from 'naive-ui'
import { useTemplateRef } from 'vue'
import { plural } from '../../../../engine/input/words'
import { pickFiles } from '../../../app/files'
import IconButton from '../../../common/IconButton.vue'
import LabelledInput from '../../../common/LabelledInput.vue'
import TextButton from '../../../common/TextButton.vue'
import { useDrafting } from './drafting'

const drafting = useDrafting()

const pick = (): Promise<void> =>
  pickFiles({ accept: '.txt,.md,.markdown,.pdf,.html,.htm,.docx', multiple: true }).then(drafting.add)
const { isOverDropZone } = useDropZone(useTemplateRef('zone'), (files) => void drafting.add(files ?? []))
</script>

<template>
  <section ref="zone" class="papers flex-column" :class="{ over: isOverDropZone }" aria-label="Papers">
    <div v-if="drafting.papers.length > 0" class="row" aria-hidden="true"><b>Party</b><b>Paper</b></div>
    <div v-for="(paper, index) in drafting.papers" :key="index" class="row">
      <LabelledInput
        v-model:value="paper.party"
        :label="`Party of ${paper.source}`"
        hide-label
        :fault="drafting.partyFault(paper)"
        size="small"
      />
      <div class="file">
        {{ paper.source }} <span class="muted small">{{ plural(paper.text.length, 'character') }}</span>
        <p v-for="notice in paper.notices" :key="notice" class="small loss">{{ notice }}</p>
      </div>
      <IconButton
        :icon="Trash2"
        :label="`Remove ${paper.source}`"
        @click="drafting.papers.splice(index, 1)"
      />
    </div>
    <NAlert v-for="refusal in drafting.refusals" :key="refusal" type="error" :bordered="false">
      {{ refusal }}
    </NAlert>
    <div class="add flex-row">
      <TextButton :icon="FilePlus" :loading="drafting.reading > 0" @click="pick">Add papers</TextButton>
      <span class="muted small"
        >or drop them here: one for each party, as text, Markdown, PDF, HTML or DOCX.</span
      >
    </div>
  </section>
</template>

<style scoped>
.papers {
  gap: 6px;
  padding: 12px;
  border: 1px dashed color-mix(in srgb, var(--muted) 45%, transparent);
  border-radius: 8px;
  overflow-wrap: anywhere;
}
.over {
  border-color: var(--accent);
  background: var(--accent-soft);
}
.row {
  display: grid;
  grid-template-columns: 220px minmax(0, 1fr) 28px;
  gap: 12px;
  align-items: start;
}
.file {
  padding-top: 3px;
}
.add {
  gap: 10px;
}
</style>
