<script setup lang="ts">
import { NAlert } from 'naive-ui'
import { useRouter } from 'vue-router'
import { openDraft } from '../pages/design/open-draft'
import NavigationRail from './NavigationRail.vue'
import { useSweeps } from './sweeps'
import { useAction } from './useAction'

const router = useRouter()
const sweeps = useSweeps()
const { attempt } = useAction()

window.parley?.onMenu((command) => {
  if ('history' in command) router.go(command.history)
  else void attempt(() => ('go' in command ? router.push(command.go) : openDraft(command.spec)))
})
</script>

<template>
  <div class="frame">
    <NavigationRail />
    <main class="flex-column">
      <NAlert v-if="sweeps.error" type="error" :bordered="false">{{ sweeps.error.message }}</NAlert>
      <RouterView />
    </main>
  </div>
</template>

<style scoped>
.frame {
  display: flex;
  height: 100%;
  font:
    13px/1.5 system-ui,
    -apple-system,
    'Segoe UI',
    'Liberation Sans',
    sans-serif;
}
main {
  flex: 1;
  min-width: 0;
}
</style>
