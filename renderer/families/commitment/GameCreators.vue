<script setup lang="ts">
import { Plus } from '@lucide/vue'
import { call } from '../../app/api'
import { useAction } from '../../app/useAction'
import TextButton from '../../common/TextButton.vue'
import { useLibrary } from '../../pages/games/library/library'
import DraftingButton from './drafting/DraftingButton.vue'
import { NEW_GAME } from './editor/edited-game'

const library = useLibrary()
const { attempt } = useAction()

const create = (): Promise<unknown> =>
  attempt(async () => library.show(await call('createGame', { name: 'Untitled game', file: NEW_GAME })))
</script>

<template>
  <DraftingButton />
  <TextButton :icon="Plus" @click="create">New game</TextButton>
</template>
