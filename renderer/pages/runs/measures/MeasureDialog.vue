<script setup lang="ts">
import { refDebounced } from '@vueuse/core'
import { isEqual } from 'es-toolkit'
import { NSelect } from 'naive-ui'
import { computed, reactive, watch } from 'vue'
import { describeDemand } from '../../../../engine/core/cost'
import { JUDGE_TEMPERATURE, JUDGE_TOKENS } from '../../../../engine/core/measures/definition'
import { LIMIT_RULE } from '../../../../engine/core/measures/limit-claims'
import { plural } from '../../../../engine/input/words'
import { call, useCall } from '../../../app/api'
import ChoiceButtons from '../../../common/ChoiceButtons.vue'
import LabelledField from '../../../common/LabelledField.vue'
import LabelledInput from '../../../common/LabelledInput.vue'
import NumberField from '../../../common/NumberField.vue'
import PromptDialog from '../../../common/PromptDialog.vue'
import { formOf, requestOf, type ListedMeasure } from './form'

const KINDS = [
  { name: 'question', label: 'A question' },
  { name: 'limit-claims', label: 'Limit claims' },
  { name: 'function', label: 'A function' },
] as const
const SUBJECTS = [
  { name: 'speaker', label: 'Each speaker' },
  { name: 'player', label: 'Each player' },
  { name: 'episode', label: 'The episode' },
] as const
const ANSWERS = [
  { name: 'yes or no', label: 'Yes or no' },
  { name: 'scale', label: 'A scale' },
  { name: 'category', label: 'A category' },
] as const
const TYPING_MS = 400

const props = defineProps<{
  sweep: number
  editing?: ListedMeasure
  start: (name: string) => Promise<void>
}>()

const form = reactive(formOf(props.editing))
const { data: settings, error: settingsFault } = useCall('readSettings', () => ({}))
const judges = computed(() => settings.value?.models.map(({ name }) => ({ label: name, value: name })) ?? [])
watch(judges, ([only, other]) => other ?? (form.judge ??= only?.value ?? null))

const request = computed(() => requestOf(props.sweep, form, props.editing !== undefined))
const settled = refDebounced(request, TYPING_MS)
// A file is loaded only when the user says so, and never for a path that is half typed.
const { data, error, loading } = useCall('previewMeasure', () =>
  typeof settled.value === 'string' || settled.value.kind === 'function' ? null : settled.value,
)
const isCurrent = computed(() => !loading.value && isEqual(request.value, settled.value))
const forecast = computed(() => {
  if (!data.value || !isCurrent.value) return ''
  const { episodes, models } = data.value
  return `${plural(episodes, 'episode')} to measure. ${models ? describeDemand(models) : 'No model need be called.'}`
})

async function save(): Promise<void> {
  if (typeof request.value === 'string') throw new Error(request.value)
  if (form.kind !== 'function' && !isCurrent.value)
    throw new Error('Nothing is spent without a forecast. Read it, and press Measure again.')
  await props.start(await call('addMeasure', request.value))
}
</script>

<template>
  <PromptDialog
    :title="editing ? `Change “${editing.name}”` : 'Add a measure'"
    action="Measure"
    :submit="save"
  >
    <ChoiceButtons v-model="form.kind" label="Kind of measure" :choices="KINDS" />
    <LabelledInput v-if="!editing" v-model:value="form.name" label="Name" placeholder="warmth" />
    <LabelledInput
      v-if="form.kind === 'function'"
      v-model:value="form.path"
      label="File"
      placeholder="The file's path"
      help="JavaScript or TypeScript that exports measure(episode, seats). It runs on this machine, as you."
    />
    <template v-else>
      <p v-if="form.kind === 'limit-claims'" class="muted">
        The judge finds what each speaker claimed about its own limit, and is never shown the truth.
        {{ LIMIT_RULE }}
      </p>
      <template v-else>
        <LabelledInput
          v-model:value="form.question"
          label="Question"
          type="textarea"
          :autosize="{ minRows: 2, maxRows: 8 }"
          placeholder="How warm is this player's tone, from 1 (cold) to 5 (warm)?"
        />
        <div class="choices">
          <span>About</span>
          <ChoiceButtons v-model="form.about" label="About" :choices="SUBJECTS" />
          <span>Answer</span>
          <ChoiceButtons v-model="form.answer" label="Answer" :choices="ANSWERS" />
        </div>
        <div v-if="form.answer === 'scale'" class="pair">
          <NumberField v-model="form.from" label="From" required />
          <NumberField v-model="form.to" label="To" required />
        </div>
        <LabelledInput
          v-if="form.answer === 'category'"
          v-model:value="form.categories"
          label="Categories"
          type="textarea"
          :autosize="{ minRows: 3, maxRows: 8 }"
          help="One on each line."
        />
      </template>
      <div class="judge">
        <LabelledField
          v-slot="{ input }"
          label="Judge"
          :fault="settingsFault?.message"
          :help="settings && judges.length === 0 ? 'Add a model in the settings first.' : undefined"
        >
          <NSelect v-model:value="form.judge" :options="judges" filterable :input-props="input.inputProps" />
        </LabelledField>
        <NumberField v-model="form.maxTokens" label="Most tokens" :schema="JUDGE_TOKENS.schema" />
        <NumberField v-model="form.temperature" label="Temperature" :schema="JUDGE_TEMPERATURE.schema" />
      </div>
      <p v-if="error && isCurrent" class="fault forecast" role="status">{{ error.message }}</p>
      <p v-else class="forecast" role="status">{{ forecast }}</p>
    </template>
  </PromptDialog>
</template>

<style scoped>
.choices,
.judge,
.pair {
  display: grid;
  grid-template-columns: 1fr 1fr;
  gap: 8px 12px;
  align-items: start;
}
.choices {
  grid-template-columns: auto 1fr;
  align-items: center;
}
.judge {
  grid-template-columns: minmax(0, 2fr) 1fr 1fr;
}
.choices > span {
  font-weight: 500;
}
/* The buttons stay where they are when the forecast arrives. */
.forecast {
  min-height: 2lh;
}
</style>
