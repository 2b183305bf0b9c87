<script setup lang="ts">
import { Pencil, Plus } from '@lucide/vue'
import { isEqual } from 'es-toolkit'
import { NButton, NCheckbox } from 'naive-ui'
import { computed, shallowRef } from 'vue'
import type { Parameter } from '../../../engine/core/parameter'
import type { Path } from '../../../engine/input/errors'
import { isMapping } from '../../../engine/input/schema'
import { foldCase } from '../../../engine/input/words'
import IconButton from '../../common/IconButton.vue'
import ContentDialog from './ContentDialog.vue'
import { asList, fromList, nameOfValue } from './fields'
import SpecField from './SpecField.vue'

// An option whose values are mappings, such as a persona. Each is built in, or written out in the spec.
const props = defineProps<{ parameter: Parameter; path: Path }>()
const value = defineModel<unknown>()

const usual = String(props.parameter.default)
const builtIn = props.parameter.file?.builtIn ?? {}
const names = [usual, ...Object.keys(builtIn)]

/** A stored spec has a built-in value written out in full. */
const plain = (item: unknown): unknown =>
  names.find((name) => (typeof item === 'string' ? foldCase(item) === name : isEqual(item, builtIn[name]))) ??
  item
const chosen = computed((): unknown[] => asList(value.value ?? usual).map(plain))

/** Those that have been unticked stay on offer, so that a slip of the mouse loses no text. */
const unticked = shallowRef<unknown[]>([])
const choices = computed((): unknown[] =>
  [...names, ...chosen.value, ...unticked.value].filter(
    (item, place, all) => all.findIndex((other) => isEqual(other, item)) === place,
  ),
)
const isChosen = (item: unknown): boolean => chosen.value.some((other) => isEqual(other, item))

function toggle(item: unknown, on: boolean): void {
  unticked.value = [...unticked.value, item]
  value.value = fromList(choices.value.filter((other) => (isEqual(other, item) ? on : isChosen(other)))) ?? []
}

const editing = shallowRef<{ content?: Record<string, unknown> } | null>(null)

function save(content: Record<string, unknown>): void {
  const before = editing.value?.content
  const kept = value.value === undefined ? [] : chosen.value
  unticked.value = unticked.value.filter((item) => !isEqual(item, before))
  value.value = fromList(
    before && isChosen(before)
      ? kept.map((item) => (isEqual(item, before) ? content : item))
      : [...kept, content],
  )
}

const textOf = (item: unknown): string | undefined =>
  (builtIn[String(item)] as { text?: string } | undefined)?.text
</script>

<template>
  <SpecField
    v-slot="{ input }"
    class="wide"
    :label="parameter.label"
    :help="parameter.help"
    :path
    :count="chosen.length"
  >
    <div class="choices" role="group" v-bind="input.inputProps">
      <span v-for="(item, place) in choices" :key="place" class="choice">
        <NCheckbox
          :checked="isChosen(item)"
          :label="nameOfValue(item)"
          :title="textOf(item)"
          size="small"
          @update:checked="(on: boolean) => toggle(item, on)"
        />
        <IconButton
          v-if="isMapping(item)"
          :icon="Pencil"
          :label="`Edit ${nameOfValue(item)}`"
          @click="editing = { content: item }"
        />
      </span>
      <NButton size="tiny" quaternary @click="editing = {}">
        <template #icon><Plus :size="13" /></template>Your own…
      </NButton>
    </div>
    <ContentDialog
      v-if="editing"
      :parameter
      :content="editing.content"
      @save="save"
      @close="editing = null"
    />
  </SpecField>
</template>

<style scoped>
.wide {
  grid-column: 1 / -1;
}
.choices,
.choice {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  min-height: 28px;
  overflow-wrap: anywhere;
}
</style>
