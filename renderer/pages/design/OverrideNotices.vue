<script setup lang="ts">
import { NAlert, NButton } from 'naive-ui'
import { computed } from 'vue'
import type { Family } from '../../../engine/core/family'
import { plural } from '../../../engine/input/words'
import { asFields, asList, conditionNames, fieldOf, withField } from './fields'
import type { Fields } from './spec-text'

// Says which of the sweep's fields some games do not follow, since changing one would seem to do nothing.
const props = defineProps<{ family: Family }>()
const spec = defineModel<Fields>({ required: true })

const entries = computed((): Fields[] => asList(fieldOf(spec.value, 'games')).map(asFields))
const overridden = computed(() =>
  conditionNames(props.family)
    .map((name) => ({
      name,
      count: entries.value.filter((entry) => fieldOf(entry, name) !== undefined).length,
    }))
    .filter(({ count }) => count > 0),
)

function applyToAll(name: string): void {
  const games = entries.value.map((entry) => withField(entry, name, undefined))
  spec.value = withField(spec.value, 'games', games)
}
</script>

<template>
  <NAlert v-if="overridden.length > 0" type="info" :show-icon="false" role="note">
    <div v-for="{ name, count } in overridden" :key="name" class="row">
      <span>
        {{ plural(count, 'game card has its', 'game cards have their') }} own <code>{{ name }}</code>, in
        place of what you choose below.
      </span>
      <NButton size="tiny" @click="applyToAll(name)">Use the sweep's {{ name }}</NButton>
    </div>
  </NAlert>
</template>
