<script setup lang="ts">
import { NSelect } from 'naive-ui'
import { reactive, ref } from 'vue'
import { priceSchema } from '../../../engine/input/setting-ranges'
import { call } from '../../app/api'
import FoldedFields from '../../common/FoldedFields.vue'
import LabelledField from '../../common/LabelledField.vue'
import LabelledInput from '../../common/LabelledInput.vue'
import NumberField from '../../common/NumberField.vue'
import PromptDialog from '../../common/PromptDialog.vue'
import { checkNew, useReplacer, type Settings } from './settings'

const props = defineProps<{ settings: Settings; editing?: Settings['models'][number] }>()

const replace = useReplacer('model', props.editing?.stamp ?? '')
const { editing, settings } = props
const [name, id] = [ref(editing?.name ?? ''), ref(editing?.id ?? '')]
const endpoint = ref((editing ? editing.endpoint : settings.endpoints.at(-1)?.name) ?? '')
const endpoints = [
  ...settings.endpoints.map(({ name }) => ({ label: name, value: name })),
  { label: 'From the environment', value: '' },
]
const PRICED = { prompt: 'Prompt', reply: 'Reply' } as const
const prices = reactive({ prompt: editing?.prices?.prompt ?? null, reply: editing?.prices?.reply ?? null })
const hasPrices = (): boolean => prices.prompt !== null || prices.reply !== null

async function save(): Promise<void> {
  if (!editing) checkNew(name.value, settings.models)
  await replace((replaces) =>
    call('saveModel', {
      name: name.value,
      replaces,
      id: id.value,
      endpoint: endpoint.value || undefined,
      prices: hasPrices() ? { ...prices } : undefined,
    }),
  )
}
</script>

<template>
  <PromptDialog :title="editing ? `Edit “${editing.name}”` : 'Add a model'" action="Save" :submit="save">
    <LabelledInput
      v-if="!editing"
      v-model:value="name"
      label="Name"
      help="What specs and results call it."
      placeholder="my-model"
    />
    <LabelledInput
      v-model:value="id"
      label="Model id"
      help="What its server calls it."
      placeholder="llama3.2"
    />
    <LabelledField v-slot="{ input }" label="Endpoint">
      <NSelect v-model:value="endpoint" :options="endpoints" filterable :input-props="input.inputProps" />
    </LabelledField>
    <FoldedFields label="Prices" :in-use="hasPrices()">
      <div style="display: flex; gap: 12px">
        <NumberField
          v-for="(label, kind) in PRICED"
          :key="kind"
          v-model="prices[kind]"
          :label="`${label}, ${settings.currency} per million tokens`"
          :schema="priceSchema"
          :required="hasPrices()"
          placeholder="None"
        />
      </div>
    </FoldedFields>
  </PromptDialog>
</template>
