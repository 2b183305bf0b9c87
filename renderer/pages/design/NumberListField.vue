<script setup lang="ts">
import { NButton, NTag } from 'naive-ui'
import { computed, inject, watchEffect } from 'vue'
import type { Path } from '../../../engine/input/errors'
import { readingsOf } from '../../../engine/input/typed-list'
import { formatExactly } from '../../../engine/input/typed-number'
import { asList, asText, QUESTIONS } from './fields'
import TypedField from './TypedField.vue'

// A field of one or more numbers. It shows each as it was understood, and asks about one that reads two ways.
// Every other attribute falls through to the TypedField.
const props = defineProps<{
  label: string
  path: Path
  text: string
  /** What the spec holds. An item may itself be a list. */
  values: unknown[]
  whole: boolean
  /** Shown in place of the values. */
  meaning?: string
}>()
const emit = defineEmits<{ type: [text: string] }>()

const shown = (value: unknown): string => (typeof value === 'number' ? formatExactly(value) : asText(value))

const doubt = computed(() =>
  props.values
    .flat()
    .filter((value) => typeof value === 'string')
    .map((word) => ({ word, readings: readingsOf(word, props.whole) }))
    .find(({ readings }) => readings.length > 1),
)
const question = computed(() => doubt.value && `${doubt.value.word} can be read in two ways. Choose one.`)

const questions = inject(QUESTIONS)!
watchEffect((onCleanup) => {
  if (!question.value) return
  const asked = { message: `${props.label}: ${question.value}` }
  questions.add(asked)
  onCleanup(() => questions.delete(asked))
})

const chips = computed((): string[] => {
  if (props.meaning) return [props.meaning]
  const [first] = props.values
  const isPlain = props.values.length === 1 && !Array.isArray(first) && !(Math.abs(Number(first)) >= 1000)
  return isPlain ? [] : props.values.map((value) => asList(value).map(shown).join(' · '))
})
</script>

<template>
  <TypedField :label :path :text :question @type="emit('type', $event)">
    <div v-if="doubt" class="parts">
      <NButton
        v-for="reading in doubt.readings"
        :key="reading.join()"
        size="tiny"
        @click="emit('type', text.replace(doubt.word, reading.join(', ')))"
      >
        {{ reading.join(' and ') }}
      </NButton>
    </div>
    <div v-else-if="chips.length > 0" class="parts" role="list">
      <NTag v-for="(chip, place) in chips" :key="place" size="small" role="listitem" :bordered="false">{{
        chip
      }}</NTag>
    </div>
  </TypedField>
</template>

<style scoped>
.parts {
  display: flex;
  flex-wrap: wrap;
  gap: 3px;
  max-height: 72px;
  overflow: auto;
}
</style>
