<script setup lang="ts">
import { NButton, NInput } from 'naive-ui'
import { ref } from 'vue'
import { call } from '../../app/api'
import PromptDialog from '../../common/PromptDialog.vue'
import { useReplacer, type Settings } from './settings'

const props = defineProps<{ prompt: Settings['prompts'][number] }>()

const text = ref(props.prompt.override ?? props.prompt.text)
const replace = useReplacer('prompt', text.value)

const save = (): Promise<void> =>
  replace((replaces) => call('savePrompt', { name: props.prompt.name, text: text.value, replaces }))

const braced = (blank: string): string => `{{${blank}}}`
</script>

<template>
  <PromptDialog :title="prompt.name" action="Save" :submit="save" style="width: min(1040px, 94vw)">
    <div class="editor">
      <NInput
        v-model:value="text"
        type="textarea"
        :resizable="false"
        :input-props="{ 'aria-label': 'Prompt', spellcheck: true }"
      />
      <dl class="small" tabindex="0" aria-label="Blanks">
        <template v-for="(help, blank) in prompt.blanks" :key="blank">
          <dt>
            <code>{{ braced(blank) }}</code>
          </dt>
          <dd class="muted">{{ help }}</dd>
        </template>
      </dl>
    </div>
    <div>
      <NButton size="small" :disabled="text === prompt.text" @click="text = prompt.text"
        >Restore the built-in text</NButton
      >
    </div>
  </PromptDialog>
</template>

<style scoped>
.editor {
  display: grid;
  grid-template: minmax(0, 1fr) / minmax(0, 1fr) 260px;
  gap: 16px;
  height: min(420px, 55vh);
}
.n-input {
  font: 12px/1.55 var(--mono);
}
dl {
  overflow: auto;
}
dd {
  margin: 0 0 6px;
}
</style>
