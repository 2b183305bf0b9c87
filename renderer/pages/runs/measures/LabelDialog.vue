<script setup lang="ts">
import { NButton, NModal } from 'naive-ui'
import { ref } from 'vue'
import { formatCount } from '../../../../engine/input/words'
import { call, useCall } from '../../../app/api'
import { useAction } from '../../../app/useAction'
import ErrorNotice from '../../../common/ErrorNotice.vue'

const props = defineProps<{ sweep: number; name: string }>()
const emit = defineEmits<{ close: [] }>()

/** Undefined for the first item that has no label. */
const place = ref<number>()
const { attempt, busy } = useAction()
const { data: item, error, loading, reload } = useCall('sampleItem', () => ({ ...props, place: place.value }))

async function label(choice: number): Promise<void> {
  const { episode, seat, place: labelled } = item.value!
  await call('labelItem', { ...props, episode, seat, choice })
  place.value = labelled + 1
}
</script>

<template>
  <NModal
    show
    preset="card"
    :title="`Label a sample for “${name}”`"
    aria-label="Label a sample"
    :closable="false"
    style="width: 720px"
    @update:show="emit('close')"
  >
    <div class="sheet flex-column" :aria-busy="loading">
      <ErrorNotice :error @retry="reload" />
      <template v-if="item">
        <pre :key="item.episode" class="panel selectable" tabindex="0" aria-label="Transcript">{{
          item.evidence.join('\n')
        }}</pre>
        <p class="question">
          <strong
            >Item {{ formatCount(item.place + 1) }}, about {{ item.subject ?? 'the whole episode' }}.</strong
          >
          {{ item.question }}
        </p>
        <div class="answers flex-row" role="group" aria-label="Your answer">
          <NButton
            v-for="(text, choice) in item.choices"
            :key="choice"
            :type="choice === item.choice ? 'primary' : 'default'"
            :aria-pressed="choice === item.choice"
            @click="busy || loading || attempt(() => label(choice))"
          >
            {{ text }}
          </NButton>
        </div>
      </template>
      <p v-else-if="!loading && !error">You have labelled the whole sweep.</p>
      <footer class="flex-row">
        <NButton :disabled="loading || !(item?.place ?? place)" @click="place = (item?.place ?? place!) - 1">
          Back
        </NButton>
        <p class="muted small grow">
          Items come in a fixed random order, so stopping early leaves a fair sample. You see what the judge
          saw, and not its answer.
        </p>
        <NButton type="primary" @click="emit('close')">Done</NButton>
      </footer>
    </div>
  </NModal>
</template>

<style scoped>
.sheet {
  gap: 12px;
}
pre {
  overflow: auto;
  height: 48vh;
  margin: 0;
  font: inherit;
}
pre,
.question {
  overflow-wrap: anywhere;
  white-space: pre-wrap;
}
.answers {
  flex-wrap: wrap;
}
</style>
