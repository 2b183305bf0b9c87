<script setup lang="ts">
import { ChevronDown, ChevronRight, X } from '@lucide/vue'
import { computed, ref } from 'vue'
import type { Family } from '../../../engine/core/family'
import type { Path } from '../../../engine/input/errors'
import IconButton from '../../common/IconButton.vue'
import TextButton from '../../common/TextButton.vue'
import ConditionFields from './ConditionFields.vue'
import { conditionNames, faultAt, fieldOf, useProblems } from './fields'
import GameSourceFields from './GameSourceFields.vue'
import ParamFields from './ParamFields.vue'
import type { Fields } from './spec-text'
import TextField from './TextField.vue'

const TITLES = { generate: 'Generated games', game: 'Named games', file: 'Game files', stored: 'Stored game' }

const props = defineProps<{
  family: Family
  path: Path
  sweep: Fields
  folder: string
  players: readonly string[]
  gameNames: readonly string[]
  removable: boolean
}>()
const entry = defineModel<Fields>({ required: true })
defineEmits<{ remove: [] }>()

const problems = useProblems()
const sources = Object.keys(TITLES) as (keyof typeof TITLES)[]
const source = computed(() => sources.find((key) => fieldOf(entry.value, key) !== undefined) ?? 'generate')
const overridable = [...conditionNames(props.family), 'label', 'group']
const overrides = computed((): string[] =>
  overridable.filter((name) => fieldOf(entry.value, name) !== undefined),
)
const fault = computed((): string | undefined =>
  faultAt(
    problems.value,
    props.path,
    (step) =>
      step === source.value ||
      (step === 'params' && props.family.spec.params !== undefined) ||
      (open.value && overridable.includes(String(step))),
  ),
)
const open = ref(false)
</script>

<template>
  <section class="panel" :aria-label="TITLES[source]">
    <header class="row">
      <h2>{{ TITLES[source] }}</h2>
      <span class="muted small">{{
        source === 'generate' || family.spec.params
          ? 'Give several values, and every combination is played.'
          : ''
      }}</span>
      <IconButton v-if="removable" :icon="X" label="Remove these games" @click="$emit('remove')" />
    </header>
    <p v-if="fault" class="fault small" role="alert">{{ fault }}</p>
    <GameSourceFields v-model="entry" :family :source :path :game-names />
    <ParamFields v-if="family.spec.params" v-model="entry" :family :source :path :folder />
    <div class="row">
      <TextButton :icon="open ? ChevronDown : ChevronRight" text :aria-expanded="open" @click="open = !open">
        Settings for these games alone
      </TextButton>
      <span class="muted small">{{ overrides.join(', ') }}</span>
    </div>
    <div v-if="open" class="overrides">
      <div class="fields">
        <TextField v-model="entry" name="label" label="Label" help="What results call these games." :path />
        <TextField
          v-model="entry"
          name="group"
          label="Group"
          help="Games of one group can be pooled in results."
          :path
        />
      </div>
      <ConditionFields v-model="entry" :family :path :players :sweep />
    </div>
  </section>
</template>

<style scoped>
header span {
  flex: 1;
}
.overrides {
  display: grid;
  gap: 14px;
  padding-left: 14px;
  border-left: 2px solid var(--border);
}
</style>
