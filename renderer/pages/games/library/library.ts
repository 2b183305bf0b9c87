import { defineStore } from 'pinia'
import { computed, shallowReactive } from 'vue'
import type { GameFile } from '../../../../engine/games/commitment/rules/game-file'
import { familyNamed } from '../../../../engine/games'
import type { Values } from '../../../../engine/core/parameter'
import type { GameSummary } from '../../../../main/api/games'
import { call, useCall } from '../../../app/api'
import { TextSession } from '../text/text-session'
import { EditingSession } from '../../../families/commitment/editor/session'

export interface OpenGame {
  /** Changes when the game is renamed. */
  name: string
  builtIn: boolean
  defaults: Values
  session: EditingSession | TextSession
}

/** Outlives the view, so that a game's undo history is still there on coming back. */
export const useLibrary = defineStore('library', () => {
  const { data, error, reload } = useCall('listGames', () => ({}))
  const opened = shallowReactive(new Map<string, OpenGame>())

  const games = computed((): GameSummary[] | undefined =>
    data.value?.map((game) => ({
      ...game,
      unsaved: opened.get(game.name)?.session.unsaved.value ?? game.unsaved,
    })),
  )

  async function open({ name, family, builtIn }: GameSummary): Promise<void> {
    if (opened.has(name)) return
    const [{ file, defaults }, kept] = await Promise.all([
      call('loadGame', { name }),
      builtIn ? null : call('loadGameDraft', { name }),
    ])
    const keeper = {
      keepDraft: (draft: string | null) => call('keepGameDraft', { name: game.name, draft }),
      save: (file: object) => call('saveGame', { name: game.name, file }).then(reload),
    }
    const session =
      family === 'commitment'
        ? new EditingSession(file as GameFile, kept, keeper)
        : new TextSession(familyNamed(family), file, kept, keeper)
    const game: OpenGame = { name, builtIn, defaults, session }
    if (!opened.has(name)) opened.set(name, game)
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

  return { games, error, reload, open, get, rename, remove }
})
