<script setup lang="ts">
import { NInput, type InputInst } from 'naive-ui'
import { computed, ref, useTemplateRef, watch, watchPostEffect } from 'vue'
import type { z } from 'zod'
import { formatExactly, readNumber } from '../../engine/input/typed-number'
import LabelledField from './LabelledField.vue'

// The field for one number. Its value is null while it is empty, and NaN while its text is refused, when the
// form around it cannot be submitted either. Every other attribute goes to the NInput.
defineOptions({ inheritAttrs: false })
const props = defineProps<{
  label: string
  hideLabel?: boolean
  help?: string
  schema?: z.ZodType<number>
  required?: boolean
  /** For a value that is saved at every key. Refused text then brings back the value from before the typing. */
  autosaved?: boolean
}>()
const value = defineModel<number | null>({ required: true })

const box = useTemplateRef<InputInst>('box')
const typed = ref<string | null>(null)
let [before, given] = [value.value, value.value]

function read(text: string): { number: number | null; fault?: string } {
  if (text.trim() === '') return props.required ? { number: NaN, fault: 'Give a number.' } : { number: null }
  const number = readNumber(text)
  if (typeof number !== 'number') return { number: NaN, ...number }
  const fault = props.schema?.safeParse(number).error?.issues[0].message
  return { number: fault ? NaN : number, fault }
}

const text = computed(
  (): string => typed.value ?? (Number.isFinite(value.value) ? formatExactly(value.value!) : ''),
)
const fault = computed((): string | undefined => {
  const { fault } = read(text.value)
  return fault && props.autosaved ? `Not saved. ${fault}` : fault
})

function type(changed: string): void {
  if (typed.value === null) before = value.value
  typed.value = changed
  const { number, fault } = read(changed)
  value.value = given = fault && props.autosaved ? before : number
}

/** Shows the number as it was understood. */
function settle(): void {
  if (!fault.value) typed.value = null
}

watch(value, (now) => Object.is(now, given) || (typed.value = null))
watchPostEffect(() => box.value?.inputElRef?.setCustomValidity(fault.value ?? ''))
</script>

<template>
  <LabelledField v-slot="{ input }" :label :hide-label :help :fault>
    <NInput ref="box" v-bind="{ ...input, ...$attrs }" :value="text" @update:value="type" @blur="settle" />
  </LabelledField>
</template>
