import { defineStore } from 'pinia'
import { computed, shallowReactive } from 'vue'
import { useRouter } from 'vue-router'
import { familyNamed } from '../../../../engine/games'
import type { Values } from '../../../../engine/core/parameter'
import type { GameSummary } from '../../../../main/api/games'
import { call, useCall } from '../../../app/api'
import { viewsOf, type GameEditor } from '../../../app/families'
import type { GameSession, GameStore } from '../../../app/game-session'
import { textEditor } from '../text'

export interface OpenGame {
  /** Changes when the game is renamed. */
  name: string
  builtIn: boolean
  defaults: Values
  editor: GameEditor
  session: GameSession
}

/** Outlives the view, so that a game's undo history is still there on coming back. */
export const useLibrary = defineStore('library', () => {
  const { data, error, reload } = useCall('listGames', () => ({}))
  const router = useRouter()
  const opened = shallowReactive(new Map<string, OpenGame>())

  const games = computed((): GameSummary[] | undefined =>
    data.value?.map((game) => ({
      ...game,
      unsaved: opened.get(game.name)?.session.unsaved.value ?? game.unsaved,
    })),
  )

  async function open({ name, family, builtIn }: GameSummary): Promise<void> {
    if (opened.has(name)) return
    const [{ file, defaults }, kept, own] = await Promise.all([
      call('loadGame', { name }),
      builtIn ? null : call('loadGameDraft', { name }),
      viewsOf(family).editor?.(),
    ])
    const store: GameStore = {
      keepEdits: (draft) => call('keepGameDraft', { name: game.name, draft }),
      save: (file) => call('saveGame', { name: game.name, file }).then(reload),
    }
    const editor: GameEditor = own?.default ?? textEditor(familyNamed(family))
    const game: OpenGame = { name, builtIn, defaults, editor, session: editor.open(file, kept, store) }
    if (!opened.has(name)) opened.set(name, game)
  }

  /** Turns to a game that has just been added. */
  async function show(name: string): Promise<void> {
    await reload()
    await router.push({ path: '/games', query: { game: name } })
  }

  async function rename(game: OpenGame, to: string): Promise<void> {
    const before = game.name
    await game.session.inTurn(async () => (game.name = await call('renameGame', { name: before, to })))
    opened.set(game.name, game)
    await reload()
    if (game.name !== before) opened.delete(before)
  }

  async function remove({ name, session }: OpenGame): Promise<void> {
    await session.inTurn(() => call('deleteGame', { name }))
    await reload()
    opened.delete(name)
  }

  const get = (name: string): OpenGame | undefined => opened.get(name)

  return { games, error, reload, open, get, show, rename, remove }
})
