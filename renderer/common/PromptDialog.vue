<script setup lang="ts">
import { useEventListener } from '@vueuse/core'
import { NButton, NModal } from 'naive-ui'
import { onScopeDispose, ref, shallowRef, useTemplateRef } from 'vue'
import { useRouter } from 'vue-router'
import ErrorNotice from './ErrorNotice.vue'
import { useFormEdits } from './useFormEdits'

// Asks for something, and stays open with the reason if `submit` refuses it. Only Cancel drops an edit unasked.
const props = defineProps<{
  title: string
  action: string
  destructive?: boolean
  /** What is typed in it is kept as it is typed, so closing it loses nothing. */
  autosaved?: boolean
  submit: () => Promise<unknown>
}>()
const emit = defineEmits<{ close: [] }>()

const error = shallowRef<Error | null>(null)
const busy = ref(false)
const asking = ref(false)
const hasEdits = useFormEdits(useTemplateRef<HTMLElement>('form'))
const isEdited = (): boolean => !props.autosaved && hasEdits()

/** On Escape, or a click outside. */
function dismiss(): void {
  if (busy.value) return
  if (isEdited()) asking.value = true
  else emit('close')
}

// `submit` may itself lead to another page.
onScopeDispose(useRouter().beforeEach(() => busy.value || !(asking.value = isEdited())))
useEventListener('beforeunload', (event) => isEdited() && event.preventDefault())

async function confirm(): Promise<void> {
  if (busy.value) return
  busy.value = true
  asking.value = false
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
    @update:show="dismiss"
  >
    <form ref="form" spellcheck="false" @input="asking = false" @submit.prevent="confirm">
      <slot />
      <ErrorNotice :error />
      <footer>
        <template v-if="asking">
          <strong role="alert">Discard your changes?</strong>
          <NButton @click="asking = false">Keep editing</NButton>
          <NButton type="error" secondary @click="emit('close')">Discard</NButton>
        </template>
        <NButton v-else @click="emit('close')">Cancel</NButton>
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
  align-items: center;
  justify-content: end;
}
footer strong {
  flex: 1;
}
</style>
