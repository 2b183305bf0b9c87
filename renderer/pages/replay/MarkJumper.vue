<script setup lang="ts">
import { ChevronLeft, ChevronRight } from '@lucide/vue'
import { computed } from 'vue'
import { plural } from '../../../engine/input/words'
import IconButton from '../../common/IconButton.vue'
import type { Mark } from './cursor'
import { useSession } from './session'

const props = defineProps<{ noun: string; kinds: Mark['kind'][] }>()

const { marks, seek, go } = useSession().cursor
const count = computed(
  () => new Set(marks.value.filter(({ kind }) => props.kinds.includes(kind)).map(({ turn }) => turn)).size,
)
const [previous, next] = ([-1, 1] as const).map((direction) => computed(() => seek(props.kinds, direction)))
</script>

<template>
  <div v-if="count > 0" class="jumper" data-repeats>
    <IconButton
      :icon="ChevronLeft"
      :label="`Previous ${noun}`"
      :disabled="!previous"
      @click="go(previous!)"
    />
    <span class="small numeric">{{ plural(count, noun) }}</span>
    <IconButton :icon="ChevronRight" :label="`Next ${noun}`" :disabled="!next" @click="go(next!)" />
  </div>
</template>

<style scoped>
.jumper {
  display: flex;
  align-items: center;
  border-radius: 6px;
  background: var(--raised);
  white-space: nowrap;
}
</style>
