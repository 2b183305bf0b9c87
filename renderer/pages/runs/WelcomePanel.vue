<script setup lang="ts">
import { Play } from '@lucide/vue'
import { NButton } from 'naive-ui'
import icon from '../../app/icon.svg'
import type { Preset } from '../design/usePresets'

defineProps<{ presets: Preset[]; busy: boolean }>()
defineEmits<{ run: [preset: Preset] }>()
</script>

<template>
  <div v-if="presets.length > 0" class="welcome">
    <section class="panel lead">
      <img :src="icon" alt="" width="56" height="56" />
      <h2>Which way of looking ahead wins a negotiation?</h2>
      <p class="muted">
        Start with the benchmark of arXiv:2603.14066. {{ presets[0].description }} It runs on this machine,
        usually in well under a minute, and you can read the charts while it does.
      </p>
      <NButton type="primary" size="large" :loading="busy" @click="$emit('run', presets[0])">
        <template #icon><Play :size="16" /></template>Run the paper's study
      </NButton>
    </section>
    <section v-for="preset in presets.slice(1)" :key="preset.name" class="panel">
      <h2>{{ preset.title }}</h2>
      <p class="muted">{{ preset.description }}</p>
      <NButton :aria-label="`Run ${preset.title}`" :disabled="busy" @click="$emit('run', preset)">
        {{ preset.needsData || preset.needsModel ? 'Run…' : 'Run' }}
      </NButton>
    </section>
    <section class="panel">
      <h2>Your own question</h2>
      <p class="muted">
        Choose the games, agents and rules in a form, and see what it will take before you run it.
      </p>
      <NButton @click="$router.push('/design')">Design a sweep</NButton>
    </section>
  </div>
</template>

<style scoped>
.welcome {
  display: grid;
  grid-template-columns: repeat(3, 1fr);
  gap: 12px;
  margin-top: 4vh;
}
.panel {
  display: grid;
  grid-template-rows: auto 1fr auto;
  gap: 8px;
  justify-items: start;
}
.lead {
  grid-column: 1 / -1;
  gap: 14px;
  justify-items: center;
  padding: 44px;
  text-align: center;
}
.lead h2 {
  font-size: 24px;
}
.lead p {
  max-width: 620px;
  font-size: 14px;
}
</style>
