import type { Family } from '../../../../engine/core/family'
import type { GameEditor } from '../../../app/families'
import { TextSession } from './text-session'
import TextGame from './TextGame.vue'

/** For a family that has no editor of its own. */
export const textEditor = (family: Family): GameEditor<TextSession> => ({
  open: (file, kept, store) => new TextSession(family, file, kept, store),
  summary: ({ file }) => family.games.seats({ file: file.value }).join(' and '),
  sheet: TextGame,
  exports: [],
})
