<script setup lang="ts">
import { Plus } from '@lucide/vue'
import { computed } from 'vue'
import type { Family } from '../../../engine/core/family'
import { startingSweep } from '../../../engine/core/starting-spec'
import { DEFAULT_FAMILY, FAMILIES, familyNamed } from '../../../engine/games'
import { foldCase } from '../../../engine/input/words'
import { useCall } from '../../app/api'
import ChoiceButtons from '../../common/ChoiceButtons.vue'
import FolderInput from '../../common/FolderInput.vue'
import type { MenuItem } from '../../common/menu'
import MenuButton from '../../common/MenuButton.vue'
import TextButton from '../../common/TextButton.vue'
import ConditionFields from './ConditionFields.vue'
import { asFields, asList, faultAt, fieldOf, useProblems, withField } from './fields'
import GameEntryCard from './GameEntryCard.vue'
import type { Fields } from './spec-text'
import TextField from './TextField.vue'

const props = defineProps<{
  players: readonly string[]
  /** The family of the last spec that could be planned. */
  planned?: string
}>()
const spec = defineModel<Fields>({ required: true })
const folder = defineModel<string>('folder', { required: true })

const problems = useProblems()
const { data: games } = useCall('listGames', () => ({}))
const gameNames = computed(
  (): string[] =>
    games.value?.filter((game) => game.family === family.value.spec.name).map(({ name }) => name) ?? [],
)

const entries = computed({
  get: (): Fields[] => asList(fieldOf(spec.value, 'games')).map(asFields),
  set: (changed: Fields[]) => (spec.value = withField(spec.value, 'games', changed)),
})
/** The family that the spec names, or else that of its games. */
const family = computed((): Family => {
  const [first = {}] = entries.value
  const said = FAMILIES.find((known) => known.spec.name === foldCase(String(fieldOf(spec.value, 'family'))))
  if (said || fieldOf(first, 'generate') !== undefined) return said ?? DEFAULT_FAMILY
  const named = games.value?.find(({ name }) => name === asList(fieldOf(first, 'game'))[0])
  return familyNamed(named?.family ?? props.planned ?? DEFAULT_FAMILY.spec.name)
})

/** Families share no games or agents, so each keeps its own sweep while the draft is open. */
const setAside = new Map<string, Fields>()
function chooseFamily(name: string): void {
  setAside.set(family.value.spec.name, spec.value)
  const own = { name: undefined, ...(setAside.get(name) ?? startingSweep(familyNamed(name))) }
  spec.value = withField(own, 'name', fieldOf(spec.value, 'name'))
}

const addition = (label: string, entry: () => Fields): MenuItem => ({
  label,
  run: () => (entries.value = [...entries.value, entry()]),
})
const additions = computed((): MenuItem[] => [
  ...(family.value.games.generate ? [addition('Generated games', () => ({ generate: {} }))] : []),
  addition('Scenarios or library games', () => ({ game: gameNames.value[0] })),
  addition('Game files', () => ({ file: '' })),
])
</script>

<template>
  <div class="spec-form">
    <section class="panel identity">
      <TextField
        v-model="spec"
        name="name"
        label="Name"
        help="Running under the name of an existing sweep adds to it."
        :path="[]"
      />
      <ChoiceButtons
        :model-value="family.spec.name"
        label="Family of games"
        :choices="FAMILIES.map(({ spec }) => spec)"
        @update:model-value="chooseFamily"
      />
    </section>
    <GameEntryCard
      v-for="(entry, index) in entries"
      :key="`${family.spec.name}${index}`"
      :folder
      :family
      :path="['games', index]"
      :sweep="spec"
      :players
      :game-names
      :removable="entries.length > 1"
      :model-value="entry"
      @update:model-value="entries = entries.with(index, $event)"
      @remove="entries = entries.toSpliced(index, 1)"
    />
    <section v-if="entries.some((entry) => fieldOf(entry, 'file') !== undefined)" class="panel">
      <FolderInput v-model="folder" label="Folder that relative paths start from" />
    </section>
    <div class="row">
      <MenuButton :items="additions">
        <TextButton :icon="Plus" dashed>Add games</TextButton>
      </MenuButton>
      <span v-if="entries.length === 0" class="fault small" role="alert">{{
        faultAt(problems, ['games'])
      }}</span>
    </div>
    <ConditionFields :key="family.spec.name" v-model="spec" :family :path="[]" :players />
  </div>
</template>

<style>
/* The layout that all parts of the form share. */
.spec-form,
.spec-form section {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 10px;
}
.spec-form .identity {
  grid-template-columns: minmax(0, 1fr) auto;
  align-items: center;
}
.spec-form .fields {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(190px, 1fr));
  gap: 12px 14px;
}
.spec-form .row {
  display: flex;
  gap: 10px;
  align-items: center;
}
</style>
