import './app/no-eval'
import './app/base.css'
import { createPinia } from 'pinia'
import { createApp } from 'vue'
import AppRoot from './app/AppRoot.vue'
import { registerFamily } from './app/families'
import { dropRepeatedClicks } from './app/repeated-clicks'
import { router } from './app/router'
import { FAMILY_VIEWS } from './families'

FAMILY_VIEWS.forEach(registerFamily)
dropRepeatedClicks()

// The server has put the token in a cookie, so it need not stay on show.
if (location.search) history.replaceState(history.state, '', location.pathname + location.hash)

// A file dropped where nothing takes it would replace the page.
for (const type of ['dragover', 'drop'] as const) {
  addEventListener(type, (event) => event.dataTransfer?.types.includes('Files') && event.preventDefault())
}

createApp(AppRoot).use(createPinia()).use(router).mount('#app')
