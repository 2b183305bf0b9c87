<script setup lang="ts">
import { ref } from 'vue'
import type { Parameter } from '../../../engine/core/parameter'
import { InputError } from '../../../engine/input/errors'
import LabelledInput from '../../common/LabelledInput.vue'
import PromptDialog from '../../common/PromptDialog.vue'
import { asText } from './fields'
import { readSpec, writeSpec } from './spec-text'

const props = defineProps<{ parameter: Parameter; content?: Record<string, unknown> }>()
const emit = defineEmits<{ save: [content: Record<string, unknown>] }>()

const { content, parameter } = props
const { example, builtIn } = parameter.file!
/** A persona is a name and a text. Anything else is typed as YAML. */
const isNamedText = builtIn !== undefined
const name = ref(asText(content?.name))
const text = ref(isNamedText ? asText(content?.text) : content ? writeSpec('', content) : '')

function typedMapping(): object {
  const read = readSpec(text.value)
  if ('fault' in read) throw new InputError(read.fault.message)
  return read.data
}

function save(): Promise<void> {
  const packed = parameter.file!.pack(isNamedText ? { name: name.value, text: text.value } : typedMapping())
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
