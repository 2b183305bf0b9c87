<script setup lang="ts">
import { omit } from 'es-toolkit'
import { NSelect, NTag } from 'naive-ui'
import { computed } from 'vue'
import { useRouter } from 'vue-router'
import { formatCount } from '../../../engine/input/words'
import { describeState } from '../../../experiments/analysis/sweep-state'
import type { Form, Question } from '../../../experiments/analysis/view'
import type { Sweep } from '../../../main/api/types'
import { isActive, useSweeps } from '../../app/sweeps'
import { useRouteState } from './route-state'

const NO_SWEEP = 0

const props = defineProps<{ sweep: Sweep; beside?: Sweep; question: Question | null; form: Form | null }>()
const [list, router] = [useSweeps(), useRouter()]
const { state, visit } = useRouteState()

const optionsOf = (sweeps: Sweep[]): { value: number; label: string }[] =>
  sweeps.map(({ id, name }) => ({ value: id, label: name }))
const companions = computed(() =>
  list.sweeps.filter(({ id, family }) => id !== props.sweep.id && family === props.sweep.family),
)

/** Another sweep has other axes, so only the view carries over. */
const open = (sweep: number): unknown =>
  router.push({ path: '/compare', query: { sweep, view: state.value.view } })

/** A column for each sweep sets them side by side. */
function setBeside(id: number): void {
  const { question, form } = props
  const where = state.value.where && omit(state.value.where, ['sweep'])
  if (id === NO_SWEEP) return void visit({ beside: undefined, by: undefined, where })
  const charted = question && form?.axes?.layout === 'by'
  const [x = 'agent', ...facets] = charted ? question.by.filter((axis) => axis !== 'sweep') : []
  void visit({ beside: id, where, ...(charted && { by: [x, 'sweep', ...facets.slice(0, 1)] }) })
}
</script>

<template>
  <NSelect
    class="picker"
    :value="sweep.id"
    :options="optionsOf(list.sweeps)"
    :input-props="{ 'aria-label': 'Sweep' }"
    filterable
    @update:value="open"
  />
  <template v-if="companions.length > 0">
    <span class="muted">beside</span>
    <NSelect
      class="picker"
      :value="beside?.id ?? NO_SWEEP"
      :options="[{ value: NO_SWEEP, label: 'No other sweep' }, ...optionsOf(companions)]"
      :input-props="{ 'aria-label': 'Second sweep' }"
      filterable
      @update:value="setBeside"
    />
  </template>
  <NTag
    v-if="sweep.done < sweep.planned"
    :type="isActive(sweep) ? 'info' : 'warning'"
    :bordered="false"
    class="numeric"
  >
    {{ describeState(sweep) }}: {{ formatCount(sweep.done) }} of {{ formatCount(sweep.planned) }} episodes
    done
  </NTag>
</template>

<style scoped>
.picker {
  flex: 0 1 210px;
  min-width: 110px;
}
</style>
