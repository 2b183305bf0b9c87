<script setup lang="ts">
import { NAlert, NButton } from 'naive-ui'
import { useAction } from '../app/useAction'

// Asks which version to keep after a `ConflictError`. The slot says what each choice would do.
defineProps<{
  error: Error
  onMine: () => unknown
  onTheirs: () => unknown
  onBoth?: () => unknown
}>()
const { attempt, busy } = useAction()
</script>

<template>
  <NAlert type="warning" :bordered="false">
    <p>{{ error.message }}</p>
    <slot />
    <div class="flex-row">
      <NButton v-if="onBoth" size="small" :disabled="busy" @click="attempt(onBoth)">Keep both</NButton>
      <NButton size="small" :disabled="busy" @click="attempt(onMine)">Keep mine</NButton>
      <NButton size="small" :disabled="busy" @click="attempt(onTheirs)">Take the other</NButton>
    </div>
  </NAlert>
</template>

<style scoped>
.flex-row {
  margin-top: 8px;
}
</style>
