<script setup lang="ts">
import { NCheckbox } from 'naive-ui'
import { computed } from 'vue'
import { isSwept } from '../../../experiments/analysis/axes'
import type { Outline } from '../../../experiments/analysis/outline'
import type { Question, Result } from '../../../experiments/analysis/question'
import { isTournamentView } from '../../../experiments/analysis/tournament/views'
import type { Axis } from '../../../experiments/spec/axes'
import FilterList from './FilterList.vue'
import LabelledSelect from './LabelledSelect.vue'
import { AXES_KEY, metricsIn, filtersForMetric, useRouteState } from './route-state'

const NONE = ''
const CHART_SLOTS = ['X axis', 'Columns', 'Rows']
const SLOTS = {
  means: CHART_SLOTS,
  distribution: CHART_SLOTS,
  map: ['Across', 'Down'],
  paired: ['Split by'],
  deviation: ['Split by', 'And by'],
  targets: [],
  claims: [],
  leaderboard: [],
  matrix: [],
  bias: [],
}

const props = defineProps<{ outline: Outline; question: Question; result: Result | null }>()
const { state, change } = useRouteState()

const optionsOf = (named: { name: string; label: string }[]): { value: string; label: string }[] =>
  named.map(({ name, label }) => ({ value: name, label }))

const charted = computed(() => SLOTS[props.question.view] === CHART_SLOTS)
const metrics = computed(() => metricsIn(props.question.view, props.outline))
const metric = computed(() => metrics.value.find(({ name }) => name === props.question.metric)!)
/** An agent's settings and its opponent describe one side, and a tournament looks at both. */
const filterable = computed(() =>
  props.outline.axes.filter(
    ({ name, role }) =>
      !isTournamentView(props.question.view) ||
      name in props.question.filters ||
      name === 'agent' ||
      (role !== 'agent' && name !== 'opponent'),
  ),
)
const paired = computed(() =>
  props.question.view === 'paired' && props.result?.view === 'paired' ? props.result : null,
)
const sides = computed(() => paired.value?.series.map(({ label }) => ({ value: label, label })) ?? [])

/** With nothing else along it, a chart's x axis has the agents. */
const chosen = computed(() =>
  charted.value && props.question.by.length === 0 ? ['agent'] : props.question.by,
)
const slots = computed(() => SLOTS[props.question.view].slice(0, chosen.value.length + 1))

function offered(axis: Axis): boolean {
  if (chosen.value.includes(axis.name)) return true
  if (axis.name === 'agent') return charted.value
  if (
    props.question.view === 'deviation' &&
    (axis.role === 'agent' || ['deviator', 'table'].includes(axis.name))
  )
    return false
  return isSwept(axis) && (props.question.view !== 'paired' || axis.role === 'game' || axis.role === 'name')
}

const axisOptions = (slot: number): { value: string; label: string }[] => [
  ...(charted.value && slot === 0 ? [] : [{ value: NONE, label: 'None' }]),
  ...optionsOf(props.outline.axes.filter(offered)),
]

/** Choosing an axis that is in use elsewhere swaps the two. */
function setAxis(slot: number, name: string): void {
  const by = chosen.value.map((axis) => (axis === name ? (chosen.value.at(slot) ?? NONE) : axis))
  by[slot] = name
  void change({ [AXES_KEY[props.question.view]]: by.filter((axis) => axis !== NONE) })
}

function setSides(a: string, b: string): void {
  void change(a === b ? { a: paired.value!.b.label, b: paired.value!.a.label } : { a, b })
}
</script>

<template>
  <aside aria-label="What to compare">
    <LabelledSelect
      v-if="question.view !== 'bias' && question.view !== 'deviation'"
      label="Metric"
      :value="metric.name"
      :options="optionsOf(metrics)"
      :help="metric.help"
      @choose="
        (name) => change({ metric: name, where: state.where && filtersForMetric(question, name, outline) })
      "
    />
    <template v-if="paired">
      <LabelledSelect
        label="Agent"
        :value="paired.a.label"
        :options="sides"
        @choose="(a) => setSides(a, paired!.b.label)"
      />
      <LabelledSelect
        label="Against"
        :value="paired.b.label"
        :options="sides"
        @choose="(b) => setSides(paired!.a.label, b)"
      />
    </template>
    <LabelledSelect
      v-for="(label, slot) in slots"
      :key="label"
      :label="label"
      :value="chosen[slot] ?? NONE"
      :options="axisOptions(slot)"
      @choose="(name) => setAxis(slot, name)"
    />
    <NCheckbox
      v-if="charted && chosen.length > 1"
      :checked="!question.ownScales"
      size="small"
      @update:checked="(shared: boolean) => change({ scales: shared ? undefined : 'own' })"
    >
      Same scale in all panels
    </NCheckbox>
    <FilterList :axes="filterable" :filters="question.filters" @update="(where) => change({ where })" />
  </aside>
</template>

<style scoped>
aside {
  display: flex;
  flex: none;
  flex-direction: column;
  gap: 10px;
  width: 248px;
  overflow: hidden auto;
  padding: 12px 16px 16px;
  border-right: 1px solid var(--border);
  background: var(--page);
}
</style>
