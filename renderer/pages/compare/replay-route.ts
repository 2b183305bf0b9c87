import type { RouteLocationRaw } from 'vue-router'

export const replayRoute = (key: string, against?: string): RouteLocationRaw => ({
  path: `/replay/${key}`,
  query: { against },
})
