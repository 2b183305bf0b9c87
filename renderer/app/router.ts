import { createRouter, createWebHashHistory } from 'vue-router'

export const router = createRouter({
  history: createWebHashHistory('/'),
  routes: [
    { path: '/runs', component: () => import('../runs/RunsView.vue') },
    { path: '/design', component: () => import('../design/DesignView.vue') },
    { path: '/compare', component: () => import('../compare/CompareView.vue') },
    { path: '/replay/:key?', component: () => import('../replay/ReplayView.vue') },
    { path: '/games', component: () => import('../games/GamesView.vue') },
    { path: '/settings', component: () => import('../settings/SettingsView.vue') },
    { path: '/:unknown(.*)*', redirect: () => ({ path: '/runs' }) },
  ],
})
