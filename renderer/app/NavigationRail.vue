<script setup lang="ts">
import { ChartLine, FlaskConical, History, Library, ListChecks, Settings } from '@lucide/vue'
import { NBadge } from 'naive-ui'
import { computed, reactive, watch } from 'vue'
import { useRoute } from 'vue-router'
import icon from './icon.svg'
import { isActive, useSweeps } from './sweeps'

const PAGES = [
  { path: '/runs', label: 'Runs', icon: ListChecks },
  { path: '/design', label: 'Design', icon: FlaskConical },
  { path: '/compare', label: 'Compare', icon: ChartLine },
  { path: '/replay', label: 'Replay', icon: History },
  { path: '/games', label: 'Games', icon: Library },
  { path: '/settings', label: 'Settings', icon: Settings },
]

const route = useRoute()
const sweeps = useSweeps()
const active = computed((): number => sweeps.sweeps.filter(isActive).length)
const section = computed((): string => `/${route.path.split('/')[1]}`)

/** Where each page was left, so that coming back finds it as it was. Its link leads to its start from within. */
const leftAt = reactive<Record<string, string>>({})
watch(
  () => route.fullPath,
  (path) => (leftAt[section.value] = path),
  { immediate: true },
)
</script>

<template>
  <nav class="flex-column" aria-label="Pages">
    <img :src="icon" alt="Parley" width="30" height="30" />
    <RouterLink
      v-for="page in PAGES"
      :key="page.path"
      :to="section === page.path ? page.path : (leftAt[page.path] ?? page.path)"
      class="selectable"
      :aria-label="page.label"
      :aria-current="section === page.path ? 'page' : undefined"
    >
      <NBadge :value="page.path === '/runs' ? active : 0" type="info" :offset="[6, 0]">
        <component :is="page.icon" :size="20" :stroke-width="1.75" />
      </NBadge>
      {{ page.label }}
    </RouterLink>
  </nav>
</template>

<style scoped>
nav {
  flex: none;
  gap: 4px;
  width: 76px;
  padding: 11px 5px 8px;
  border-right: 1px solid var(--border);
  background: var(--surface);
}
img {
  margin: 0 auto 12px;
}
a {
  display: grid;
  gap: 3px;
  justify-items: center;
  padding: 8px 0 6px;
  border-radius: 8px;
  color: var(--muted);
  font-size: 11px;
  text-decoration: none;
}
a:last-child {
  margin-top: auto;
}
a[aria-current] {
  color: var(--accent);
}
.n-badge {
  color: inherit;
}
</style>
