<script setup lang="ts">
import { isEqual } from 'es-toolkit'
import { NAlert } from 'naive-ui'
import { computed } from 'vue'
import type { GameFile } from '../../../../engine/games/commitment/rules/game-file'
import LabelledInput from '../../../common/LabelledInput.vue'
import GameFacts from '../preview/GameFacts.vue'
import { change } from './edits'
import type { EditingSession } from './session'

const props = defineProps<{ session: EditingSession }>()

/** Typing a title or a description does not draw the preview again. */
const shown = computed((before?: GameFile): GameFile => {
  const file = { ...props.session.file.value, name: undefined, description: undefined }
  return before && isEqual(before, file) ? before : file
})
</script>

<template>
  <div class="overview flex-column">
    <section class="panel prose">
      <LabelledInput
        label="Title"
        :fault="session.faultAt('title')"
        :value="session.edited.value.title"
        size="small"
        @update:value="session.apply(change({ title: $event }), 'title')"
      />
      <LabelledInput
        label="Description"
        :value="session.edited.value.description"
        type="textarea"
        size="small"
        :autosize="{ minRows: 1, maxRows: 6 }"
        @update:value="session.apply(change({ description: $event }), 'description')"
      />
    </section>
    <NAlert v-if="session.faults.value.length > 0" type="warning">
      Until its problems are mended, this shows the game as it was last saved.
    </NAlert>
    <GameFacts :file="shown" />
  </div>
</template>

<style scoped>
.overview {
  gap: 12px;
  padding-bottom: 16px;
}
.prose {
  display: grid;
  grid-template-columns: 260px minmax(0, 1fr);
  gap: 12px;
}
</style>
