<script setup lang="ts">
import { formatSigned } from '../../../engine/input/words'

// Zero is a dot, so that what did change stands out.
defineProps<{ value: number }>()
const SMALLEST = 0.005
</script>

<template>
  <span v-if="Math.abs(value) < SMALLEST" class="muted" role="img" aria-label="0">·</span>
  <span v-else class="numeric" :class="value > 0 ? 'gain' : 'loss'">{{ formatSigned(value) }}</span>
</template>
