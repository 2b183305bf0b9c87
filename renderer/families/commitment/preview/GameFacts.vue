<script setup lang="ts">
import type { GameFile } from '../../../../engine/games/commitment/rules/game-file'
import GamePreview from './GamePreview.vue'

defineProps<{ file: GameFile }>()
</script>

<template>
  <section class="panel"><GamePreview :game="file" /></section>
  <section class="panel">
    <dl>
      <dt>Turn order</dt>
      <dd>{{ file.order?.join(' → ') ?? "Drawn from each episode's seed." }}</dd>
      <template v-if="file.exclusive?.length">
        <dt>Exclusive pairs</dt>
        <dd>
          <p v-for="([first, second], index) in file.exclusive" :key="index">
            {{ first.player }}: {{ first.action }} <i class="muted">or</i> {{ second.player }}:
            {{ second.action }}
          </p>
        </dd>
      </template>
    </dl>
    <dl class="players">
      <template v-for="{ name, briefing, actions } in file.players" :key="name">
        <dt>{{ name }}</dt>
        <dd>
          <p v-if="briefing">{{ briefing }}</p>
          <p class="muted">{{ actions.length > 0 ? `Can: ${actions.join(' · ')}` : 'Has no actions.' }}</p>
        </dd>
      </template>
    </dl>
  </section>
</template>

<style scoped>
dl {
  display: grid;
  grid-template-columns: 140px 1fr;
  gap: 8px 12px;
  overflow-wrap: anywhere;
}
.players {
  margin-top: 12px;
  padding-top: 12px;
  border-top: 1px solid var(--border);
}
dt {
  font-weight: 600;
}
dd {
  white-space: pre-line;
}
</style>
