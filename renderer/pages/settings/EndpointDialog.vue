<script setup lang="ts">
import { NButton, NInput } from 'naive-ui'
import { ref } from 'vue'
import { concurrencySchema, timeoutSchema } from '../../../engine/input/setting-ranges'
import { call } from '../../app/api'
import ChoiceButtons from '../../common/ChoiceButtons.vue'
import FoldedFields from '../../common/FoldedFields.vue'
import LabelledField from '../../common/LabelledField.vue'
import LabelledInput from '../../common/LabelledInput.vue'
import type { MenuItem } from '../../common/menu'
import MenuButton from '../../common/MenuButton.vue'
import NumberField from '../../common/NumberField.vue'
import PromptDialog from '../../common/PromptDialog.vue'
import { checkNew, useReplacer, type Settings } from './settings'

const props = defineProps<{ settings: Settings; editing?: Settings['endpoints'][number] }>()

const PROVIDERS = [
  ['OpenAI', 'https://api.openai.com/v1', 'OPENAI_API_KEY'],
  ['Anthropic', 'https://api.anthropic.com/v1', 'ANTHROPIC_API_KEY'],
  ['OpenRouter', 'https://openrouter.ai/api/v1', 'OPENROUTER_API_KEY'],
  ['Azure', 'https://RESOURCE.openai.azure.com/openai/v1', 'AZURE_OPENAI_API_KEY'],
  ['Ollama', 'http://localhost:11434/v1', ''],
  ['vLLM', 'http://localhost:8000/v1', ''],
  ['llama.cpp', 'http://localhost:8080/v1', ''],
]
const SOURCES = [
  { name: 'store', label: 'Key store' },
  { name: 'variable', label: 'Environment variable' },
  { name: 'none', label: 'No key' },
]

const replace = useReplacer('endpoint', props.editing?.stamp ?? '')
const { editing } = props
const [name, url, variable, key] = [editing?.name, editing?.url, editing?.keyVariable, ''].map((text) =>
  ref(text ?? ''),
)
const source = ref(editing?.keyVariable ? 'variable' : editing?.keyStored ? 'store' : 'none')
const concurrency = ref<number | null>(editing?.concurrency ?? 4)
const timeout = ref<number | null>(editing?.timeout ?? null)
const knownAs = ref(editing?.knownAs ?? '')

const providers: MenuItem[] = PROVIDERS.map(([label, address, keyVariable]) => ({
  label,
  run() {
    if (!editing) name.value = label.toLowerCase()
    ;[url.value, variable.value, source.value] = [address, keyVariable, keyVariable ? 'store' : 'none']
  },
}))

async function save(): Promise<void> {
  if (!editing) checkNew(name.value, props.settings.endpoints)
  const stores = source.value === 'store'
  const keepKey = stores && !key.value && Boolean(editing?.keyStored)
  await replace((replaces) =>
    call('saveEndpoint', {
      name: name.value,
      replaces,
      url: url.value,
      keepKey,
      key: stores && !keepKey ? key.value : undefined,
      keyVariable: source.value === 'variable' ? variable.value.trim() : undefined,
      concurrency: concurrency.value ?? undefined,
      timeout: timeout.value ?? undefined,
      knownAs: knownAs.value.trim() || undefined,
    }),
  )
}
</script>

<template>
  <PromptDialog :title="editing ? `Edit “${editing.name}”` : 'Add an endpoint'" action="Save" :submit="save">
    <LabelledInput v-if="!editing" v-model:value="name" label="Name" placeholder="local" />
    <LabelledField v-slot="{ input }" label="Address">
      <div style="display: flex; gap: 8px">
        <NInput v-bind="input" v-model:value="url" placeholder="http://localhost:11434/v1" />
        <MenuButton :items="providers"><NButton>Providers</NButton></MenuButton>
      </div>
    </LabelledField>
    <ChoiceButtons v-model="source" label="Where the key is" :choices="SOURCES" />
    <LabelledField
      v-if="source === 'store'"
      v-slot="{ input }"
      label="Key"
      help="It goes to the system's key store, and is never shown again."
    >
      <NInput
        v-model:value="key"
        type="password"
        :placeholder="editing?.keyStored ? 'Unchanged, unless the server changes' : ''"
        :input-props="{ ...input.inputProps, autocomplete: 'off' }"
      />
    </LabelledField>
    <LabelledInput
      v-if="source === 'variable'"
      v-model:value="variable"
      label="Variable"
      help="Its name. It must be set when Parley starts."
      placeholder="OPENROUTER_API_KEY"
    />
    <NumberField
      v-model="concurrency"
      label="Calls at once"
      help="For all its models together."
      :schema="concurrencySchema"
      style="width: 140px"
    />
    <FoldedFields label="More options" :in-use="timeout !== null || knownAs !== ''">
      <NumberField
        v-model="timeout"
        label="Timeout (s)"
        help="How long a whole reply may take."
        :schema="timeoutSchema"
        placeholder="600"
        style="width: 140px"
      />
      <LabelledInput
        v-model:value="knownAs"
        label="Known as"
        help="Episodes are kept apart by server. For one whose address changes, give a name that stays."
        placeholder="Its address"
      />
    </FoldedFields>
  </PromptDialog>
</template>
