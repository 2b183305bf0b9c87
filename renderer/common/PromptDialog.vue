<script setup lang="ts">
import { NButton, NModal } from 'naive-ui'
import { ref, shallowRef } from 'vue'
import ErrorNotice from './ErrorNotice.vue'

// Asks for something, and stays open with the reason if `submit` refuses it.
const props = defineProps<{
  title: string
  action: string
  destructive?: boolean
  submit: () => Promise<unknown>
}>()
const emit = defineEmits<{ close: [] }>()

const error = shallowRef<Error | null>(null)
const busy = ref(false)

async function confirm(): Promise<void> {
  if (busy.value) return
  busy.value = true
  try {
    await props.submit()
    emit('close')
  } catch (refusal) {
    error.value = refusal as Error
  } finally {
    busy.value = false
  }
}
</script>

<template>
  <NModal
    show
    preset="card"
    :title
    :aria-label="title"
    :closable="false"
    style="width: 500px"
    @update:show="emit('close')"
  >
    <form spellcheck="false" @submit.prevent="confirm">
      <slot />
      <ErrorNotice :error />
      <footer>
        <NButton @click="emit('close')">Cancel</NButton>
        <NButton :type="destructive ? 'error' : 'primary'" attr-type="submit" :loading="busy">{{
          action
        }}</NButton>
      </footer>
    </form>
  </NModal>
</template>

<style scoped>
form {
  display: grid;
  gap: 12px;
}
footer {
  display: flex;
  gap: 8px;
  justify-content: end;
}
</style>
