<script setup lang="ts">
import { NButton, NInput, NModal } from 'naive-ui'
import { ref, watch } from 'vue'
import { useRouter } from 'vue-router'
import { messageOf } from '../../../engine/errors'
import FormField from '../editor/FormField.vue'
import { useLibrary, type OpenGame } from './library'

const props = defineProps<{ game: OpenGame }>()
const show = defineModel<boolean>('show')

const library = useLibrary()
const router = useRouter()
const name = ref('')
const fault = ref<string>()
watch(show, () => (name.value = props.game.name))
watch(name, () => (fault.value = undefined))

async function rename(): Promise<void> {
  const { game } = props
  try {
    await library.rename(game, name.value)
    show.value = false
    await router.replace({ path: '/games', query: { game: game.name } })
  } catch (error) {
    fault.value = messageOf(error)
  }
}
</script>

<template>
  <NModal
    v-model:show="show"
    preset="dialog"
    title="Rename game"
    aria-label="Rename game"
    :show-icon="false"
    :closable="false"
  >
    <FormField
      v-slot="{ input }"
      label="Name"
      :fault="fault"
      help="Specs and commands find the game by this name."
    >
      <NInput v-model:value="name" v-bind="input" @keydown.enter="rename" />
    </FormField>
    <template #action>
      <NButton size="small" @click="show = false">Cancel</NButton>
      <NButton size="small" type="primary" @click="rename">Rename</NButton>
    </template>
  </NModal>
</template>
