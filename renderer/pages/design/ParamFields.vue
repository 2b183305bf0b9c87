<script setup lang="ts">
import { ChevronDown, ChevronRight } from '@lucide/vue'
import { NAlert, NButton } from 'naive-ui'
import { computed, ref } from 'vue'
import type { Family } from '../../../engine/core/family'
import { valueAt, type GameParameter } from '../../../engine/core/parameter'
import type { Path } from '../../../engine/input/errors'
import { nested } from '../../../engine/input/merge'
import { useCall } from '../../app/api'
import TextButton from '../../common/TextButton.vue'
import { asFields, asList, faultAt, fieldOf, useProblems, withField } from './fields'
import ParamField from './ParamField.vue'
import { paramAt, refusedStrays, withParam } from './params'
import type { Fields } from './spec-text'

const SHOWN_AT_FIRST = 6

const props = defineProps<{ family: Family; source: string; path: Path; folder: string }>()
const entry = defineModel<Fields>({ required: true })

const problems = useProblems()
const { data: games } = useCall('entryGames', () => ({
  entry: { [props.source]: fieldOf(entry.value, props.source) },
  folder: props.folder,
}))
const files = computed(
  () => games.value?.filter(({ family }) => family === props.family.spec.name).map(({ file }) => file) ?? [],
)
/** Those that all of the entry's games have. */
const parameters = computed((): GameParameter[] => {
  const [first = [], ...others] = files.value.map((file) => props.family.spec.params!.declared(file))
  return first.filter(({ name }) => others.every((own) => own.some((other) => other.name === name)))
})

const params = computed(() => nested(asFields(fieldOf(entry.value, 'params'))))
const given = ({ path }: GameParameter): unknown => paramAt(params.value, path)
const usual = ({ path }: GameParameter): unknown => valueAt(files.value[0], path)
function set({ path }: { path: string[] }, value: unknown): void {
  entry.value = withField(entry.value, 'params', withParam(params.value, files.value[0], path, value))
}

const all = ref(false)
const shown = computed(() =>
  parameters.value.filter((one, place) => all.value || place < SHOWN_AT_FIRST || given(one) !== undefined),
)
const pitfalls = computed(() =>
  parameters.value.filter(
    (one) => one.pitfall && asList(given(one) ?? usual(one)).includes(one.pitfall.value),
  ),
)
const fault = computed(() => faultAt(problems.value, [...props.path, 'params']))
const strays = computed(() =>
  refusedStrays(params.value, parameters.value, problems.value, [...props.path, 'params']),
)
const faultIsShown = computed(() =>
  [...shown.value.map(({ path }) => path), ...strays.value].some((path) =>
    faultAt(problems.value, [...props.path, 'params', ...path]),
  ),
)
</script>

<template>
  <NAlert v-for="one in pitfalls" :key="one.name" type="warning">
    <p>{{ one.pitfall!.warning }}</p>
    <div class="row" style="margin-top: 6px">
      <NButton size="tiny" @click="set(one, one.pitfall!.harder)">Use {{ one.pitfall!.harder }}</NButton>
      <NButton
        v-if="asList(given(one)).length < 2"
        size="tiny"
        @click="set(one, [one.pitfall!.value, one.pitfall!.harder])"
        >Play both</NButton
      >
    </div>
  </NAlert>
  <div v-for="stray in strays" :key="stray.join('.')" class="row" role="alert">
    <span class="fault small"
      ><code>{{ stray.join('.') }}</code> is set, and is not a parameter of
      {{ files.length > 1 ? 'all these games' : 'this game' }}.</span
    >
    <NButton size="tiny" @click="set({ path: stray }, undefined)">Remove {{ stray.join('.') }}</NButton>
  </div>
  <p v-if="fault && !faultIsShown" class="fault small" role="alert">{{ fault }}</p>
  <div v-if="shown.length > 0" class="fields">
    <ParamField
      v-for="one in shown"
      :key="one.name"
      :parameter="one"
      :path="[...path, 'params', ...one.path]"
      :otherwise="usual(one)"
      :model-value="given(one)"
      @update:model-value="set(one, $event)"
    />
  </div>
  <div v-if="parameters.length > SHOWN_AT_FIRST" class="row">
    <TextButton :icon="all ? ChevronDown : ChevronRight" text :aria-expanded="all" @click="all = !all">
      All {{ parameters.length }} parameters
    </TextButton>
  </div>
</template>
