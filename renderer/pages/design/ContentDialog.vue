<script setup lang="ts">
import { ref } from 'vue'
import type { Parameter } from '../../../engine/core/parameter'
import { writeYaml } from '../../../experiments/formats/spec-text'
import { parseYaml } from '../../../experiments/formats/yaml'
import LabelledInput from '../../common/LabelledInput.vue'
import PromptDialog from '../../common/PromptDialog.vue'
import { asText } from './fields'

const props = defineProps<{ parameter: Parameter; content?: Record<string, unknown> }>()
const emit = defineEmits<{ save: [content: Record<string, unknown>] }>()

const { content, parameter } = props
const { example, builtIn } = parameter.file!
/** A persona is a name and a text. Anything else is typed as YAML. */
const isNamedText = builtIn !== undefined
const name = ref(asText(content?.name))
const text = ref(isNamedText ? asText(content?.text) : content ? writeYaml(content) : '')

function save(): Promise<void> {
  const packed = parameter.file!.pack(
    isNamedText ? { name: name.value, text: text.value } : parseYaml(text.value),
  )
  return Promise.resolve(emit('save', JSON.parse(packed) as Record<string, unknown>))
}
</script>

<template>
  <PromptDialog :title="parameter.label" action="Save" :submit="save">
    <LabelledInput v-if="isNamedText" v-model:value="name" label="Name" help="What results call it." />
    <LabelledInput
      v-model:value="text"
      type="textarea"
      :label="isNamedText ? 'Text' : 'YAML'"
      :placeholder="example"
      :autosize="{ minRows: 6, maxRows: 18 }"
    />
  </PromptDialog>
</template>
