<script setup lang="ts">
import { NButton, NSelect } from 'naive-ui'
import { computed, ref, watch } from 'vue'
import type { View } from '../../../../engine/games/bargaining/negotiation'
import { MAX_AMOUNT } from '../../../../engine/games/bargaining/redline/protocol'
import {
  formatAmount,
  formatOption,
  formatTerms,
  menuOf,
  readTerms,
  surplusOf,
  type Option,
  type Terms,
} from '../../../../engine/games/bargaining/terms'
import NumberField from '../../../common/NumberField.vue'

// It is given a seat's view and nothing else, so it cannot show what that seat may not know.
const props = defineProps<{ view: View; disabled: boolean }>()
const emit = defineEmits<{ move: [action: object, idea: string] }>()

function startingTerms(view: View): Terms {
  if (view.protocol === 'redline')
    return { amount: 'figure' in view ? view.figure : (view.demands.at(-1) ?? view.ideal) }
  const { own, theirs, limits, batna } = view
  return own ?? theirs?.terms ?? (limits.kind === 'price' ? { price: Math.round(batna) } : menuOf(limits)[0])
}

const draft = ref<Record<string, Option | null>>({})
watch(
  () => props.view,
  (view) => (draft.value = { ...startingTerms(view) }),
  { immediate: true },
)

const platform = computed(() => (props.view.protocol === 'platform' ? props.view : null))
const isVendor = computed(() => 'figure' in props.view)
const optionsOf = (name: string): { label: string; value: Option }[] | undefined => {
  const limits = platform.value?.limits
  const issue = limits?.kind === 'issues' ? limits.issues.find((one) => one.name === name) : undefined
  return issue?.options.map((value) => ({ label: formatOption(value), value }))
}

/** The terms, or why they cannot be proposed. */
const terms = computed((): Terms | string => {
  if (platform.value)
    return platform.value.proposalsLeft > 0
      ? readTerms(platform.value.limits, draft.value)
      : 'No proposals are left.'
  const { amount } = draft.value
  return Number.isInteger(amount) && +amount! >= 0 && +amount! <= MAX_AMOUNT
    ? { amount: amount! }
    : 'Give a whole number of dollars.'
})
const hint = computed((): string => {
  if (typeof terms.value === 'string') return terms.value
  const view = platform.value
  return view
    ? `Surplus if agreed in this round: ${formatAmount(surplusOf(view.valuation, terms.value, view.batna))}`
    : `Your figure: $${formatAmount(+terms.value.amount)}`
})

function propose(): void {
  if (typeof terms.value === 'string' || props.disabled) return
  emit('move', { type: isVendor.value ? 'reject' : 'offer', ...terms.value }, formatTerms(terms.value))
}
</script>

<template>
  <form class="stack" style="gap: 6px" novalidate @submit.prevent="propose">
    <div v-for="(value, name) in draft" :key="name" class="term" role="group" :aria-label="name">
      <span class="clipped" :title="name">{{ name }}</span>
      <NSelect v-if="optionsOf(name)" v-model:value="draft[name]" size="small" :options="optionsOf(name)" />
      <NumberField
        v-else
        :model-value="typeof value === 'number' ? value : null"
        :label="name"
        hide-label
        size="small"
        @update:model-value="draft[name] = $event"
      />
    </div>
    <p class="small muted" role="status">{{ hint }}</p>
    <div class="inline" style="flex-wrap: wrap">
      <NButton
        size="small"
        type="primary"
        attr-type="submit"
        :disabled="disabled || typeof terms === 'string'"
        >{{ isVendor ? 'Counter' : 'Propose' }}</NButton
      >
      <NButton
        v-if="platform || isVendor"
        size="small"
        :disabled="disabled || platform?.theirs === null"
        @click="emit('move', { type: 'accept' }, 'accept')"
        >Accept</NButton
      >
      <template v-if="platform">
        <NButton size="small" :disabled @click="emit('move', { type: 'noop' }, 'pass')">Pass</NButton>
        <NButton
          v-if="platform.proposalsLeft === 0"
          size="small"
          :disabled
          @click="emit('move', { type: 'reject' }, 'walk away')"
          >Walk away</NButton
        >
      </template>
    </div>
  </form>
</template>

<style scoped>
.term {
  display: grid;
  grid-template-columns: minmax(0, 1fr) 150px;
  gap: 8px;
  align-items: center;
}
</style>
