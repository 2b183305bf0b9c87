<script setup lang="ts">
import { TOLERANCE } from '../../../engine/input/numbers'
import { formatSigned } from '../../../engine/input/words'

// Zero is a dot, so that what did change stands out.
defineProps<{ value: number }>()
</script>

<template>
  <span v-if="Math.abs(value) <= TOLERANCE" class="muted" role="img" aria-label="0">·</span>
  <span v-else class="numeric" :class="value > 0 ? 'gain' : 'loss'">{{ formatSigned(value) }}</span>
</template>
