<script setup lang="ts">
import { Plus } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { computed } from 'vue'
import { FAMILIES } from '../../engine/families'
import { useCall } from '../app/api'
import FolderInput from '../common/FolderInput.vue'
import type { MenuItem } from '../common/menu'
import MenuButton from '../common/MenuButton.vue'
import ConditionFields from './ConditionFields.vue'
import { asFields, asList, faultAt, fieldOf, useProblems, withField } from './fields'
import GameEntryCard from './GameEntryCard.vue'
import type { Fields } from './spec-text'
import TextField from './TextField.vue'

defineProps<{ players: readonly string[] }>()
const spec = defineModel<Fields>({ required: true })
const folder = defineModel<string>('folder', { required: true })

const [family] = FAMILIES
const problems = useProblems()
const { data: games } = useCall('listGames', () => ({}))
const gameNames = computed((): string[] => games.value?.map(({ name }) => name) ?? [])

const entries = computed({
  get: (): Fields[] => asList(fieldOf(spec.value, 'games')).map(asFields),
  set: (changed: Fields[]) => (spec.value = withField(spec.value, 'games', changed)),
})
const addition = (label: string, entry: () => Fields): MenuItem => ({
  label,
  run: () => (entries.value = [...entries.value, entry()]),
})
const additions = [
  addition('Generated games', () => ({ generate: {} })),
  addition('Scenarios or library games', () => ({ game: gameNames.value[0] })),
  addition('Game files', () => ({ file: '' })),
]
</script>

<template>
  <div class="spec-form">
    <section class="panel">
      <TextField
        v-model="spec"
        name="name"
        label="Name"
        help="Running under the name of an existing sweep adds to it."
        :path="[]"
      />
    </section>
    <GameEntryCard
      v-for="(entry, index) in entries"
      :key="index"
      :family="family"
      :path="['games', index]"
      :sweep="spec"
      :players="players"
      :game-names="gameNames"
      :removable="entries.length > 1"
      :model-value="entry"
      @update:model-value="entries = entries.with(index, $event)"
      @remove="entries = entries.toSpliced(index, 1)"
    />
    <section v-if="entries.some((entry) => fieldOf(entry, 'file') !== undefined)" class="panel">
      <h3>Folder that relative paths start from</h3>
      <FolderInput v-model="folder" label="Folder that relative paths start from" />
    </section>
    <div class="row">
      <MenuButton :items="additions">
        <NButton size="small" dashed>
          <template #icon><Plus :size="14" /></template>Add games
        </NButton>
      </MenuButton>
      <span v-if="entries.length === 0" class="fault small" role="alert">{{
        faultAt(problems, ['games'])
      }}</span>
    </div>
    <ConditionFields v-model="spec" :family="family" :path="[]" :players="players" />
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
.spec-form .fault {
  color: var(--danger);
  overflow-wrap: anywhere;
}
</style>
