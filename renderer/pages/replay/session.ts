// What every panel of one open episode shares, whatever its family.
import { useTimeoutFn } from '@vueuse/core'
import { inject, provide, watch, type InjectionKey } from 'vue'
import { onBeforeRouteLeave, onBeforeRouteUpdate, useRoute, useRouter } from 'vue-router'
import type { Family } from '../../../engine/core/family'
import { familyNamed } from '../../../engine/games'
import { useCursor, type Cursor } from './cursor'
import { useLines, type Lines, type Loaded } from './lines'
import { useRival, type Rival } from './rival'
import { useViewer, type Viewer } from './viewer'

const ADDRESS_DELAY_MS = 250

export interface Session {
  loaded: Loaded
  family: Family
  cursor: Cursor
  lines: Lines
  rival: Rival
  viewer: Viewer
}

const SESSION: InjectionKey<Session> = Symbol('replay session')

export const useSession = (): Session => inject(SESSION)!

/** The address always replaces itself, so that Back leaves the board in one step and a reload returns to it. */
function keepInAddress({ loaded, cursor, lines, rival }: Session): void {
  const [route, router] = [useRoute(), useRouter()]
  const { path } = route
  let written: string | undefined
  const query = (): Record<string, string | undefined> => ({
    branch: lines.shown.value.id?.toString(),
    against: rival.choice.value ?? undefined,
    turn: String(cursor.turn.value),
  })
  function write(): void {
    const to = router.resolve({ path, query: query() })
    written = to.fullPath
    void router.replace(to)
  }
  function read(): void {
    if (route.path !== path || route.fullPath === written) return
    const { branch, against, turn } = route.query
    lines.shownId.value = Number(branch) || null
    rival.choice.value = typeof against === 'string' && against ? against : null
    const { id, fork } = lines.shown.value
    const usual = id !== null ? fork + 1 : loaded.trunk.saved && !loaded.trunk.over ? cursor.last.value : 0
    cursor.go(typeof turn === 'string' && /^\d+$/.test(turn) ? Number(turn) : usual)
  }
  const writing = useTimeoutFn(write, ADDRESS_DELAY_MS, { immediate: false })
  watch(() => route.fullPath, read, { immediate: true })
  watch(cursor.turn, () => writing.start())
  watch([lines.shown, rival.choice], write)
  // A late write would cancel a navigation that is under way.
  onBeforeRouteLeave(() => writing.stop())
  onBeforeRouteUpdate((to) => {
    if (to.fullPath !== written) writing.stop()
  })
}

export function provideSession(loaded: Loaded): Session {
  const family = familyNamed(loaded.trunk.setup.family)
  const lines = useLines(loaded, (turn) => cursor.go(turn))
  const rival = useRival(loaded, family, lines)
  const cursor = useCursor(() =>
    Math.max(lines.shown.value.episode.moves.length, rival.episode.value?.moves.length ?? 0),
  )
  const session = { loaded, family, cursor, lines, rival, viewer: useViewer(family, lines) }
  keepInAddress(session)
  provide(SESSION, session)
  return session
}
