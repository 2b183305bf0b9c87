<script setup lang="ts">
import { NButton, NInput, NInputNumber, NRadioButton, NRadioGroup } from 'naive-ui'
import { ref } from 'vue'
import { call } from '../../app/api'
import type { MenuItem } from '../../common/menu'
import MenuButton from '../../common/MenuButton.vue'
import PromptDialog from '../../common/PromptDialog.vue'
import LabelledField from './LabelledField.vue'
import { checkNew, useSaver, type Settings } from './settings'

const props = defineProps<{ settings: Settings; editing?: Settings['endpoints'][number] }>()

const PROVIDERS = [
  ['OpenAI', 'https://api.openai.com/v1', 'OPENAI_API_KEY'],
  ['Anthropic', 'https://api.anthropic.com/v1', 'ANTHROPIC_API_KEY'],
  ['OpenRouter', 'https://openrouter.ai/api/v1', 'OPENROUTER_API_KEY'],
  ['Ollama', 'http://localhost:11434/v1', ''],
  ['vLLM', 'http://localhost:8000/v1', ''],
  ['llama.cpp', 'http://localhost:8080/v1', ''],
]
const SOURCES = { store: 'Key store', variable: 'Environment variable', none: 'No key' }

const saved = useSaver()
const { editing } = props
const [name, url, variable, key] = [editing?.name, editing?.url, editing?.keyVariable, ''].map((text) =>
  ref(text ?? ''),
)
const source = ref(editing?.keyVariable ? 'variable' : editing?.keyStored ? 'store' : 'none')
const concurrency = ref<number | null>(editing?.concurrency ?? 4)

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
  await saved(
    call('saveEndpoint', {
      name: name.value,
      url: url.value,
      keepKey,
      key: stores && !keepKey ? key.value : undefined,
      keyVariable: source.value === 'variable' ? variable.value.trim() : undefined,
      concurrency: concurrency.value ?? undefined,
    }),
  )
}
</script>

<template>
  <PromptDialog :title="editing ? `Edit “${editing.name}”` : 'Add an endpoint'" action="Save" :submit="save">
    <LabelledField v-if="!editing" v-slot="{ aria }" label="Name">
      <NInput v-model:value="name" placeholder="local" :input-props="aria" />
    </LabelledField>
    <LabelledField v-slot="{ aria }" label="Address">
      <div style="display: flex; gap: 8px">
        <NInput v-model:value="url" placeholder="http://localhost:11434/v1" :input-props="aria" />
        <MenuButton :items="providers"><NButton>Providers</NButton></MenuButton>
      </div>
    </LabelledField>
    <NRadioGroup
      v-model:value="source"
      name="key"
      size="small"
      role="radiogroup"
      aria-label="Where the key is"
    >
      <NRadioButton v-for="(label, value) in SOURCES" :key="value" :value="value" :label="label" />
    </NRadioGroup>
    <LabelledField
      v-if="source === 'store'"
      v-slot="{ aria }"
      label="Key"
      help="It goes to the system's key store, and is never shown again."
    >
      <NInput
        v-model:value="key"
        type="password"
        :placeholder="editing?.keyStored ? 'Unchanged, unless the server changes' : ''"
        :input-props="{ ...aria, autocomplete: 'off' }"
      />
    </LabelledField>
    <LabelledField
      v-if="source === 'variable'"
      v-slot="{ aria }"
      label="Variable"
      help="Its name. It must be set when Parley starts."
    >
      <NInput v-model:value="variable" placeholder="OPENROUTER_API_KEY" :input-props="aria" />
    </LabelledField>
    <LabelledField v-slot="{ aria }" label="Calls at once" help="For all its models together.">
      <NInputNumber
        v-model:value="concurrency"
        :min="1"
        :max="256"
        :precision="0"
        :input-props="aria"
        style="width: 140px"
      />
    </LabelledField>
  </PromptDialog>
</template>
