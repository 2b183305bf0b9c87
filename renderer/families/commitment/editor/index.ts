import type { GameFile } from '../../../../engine/games/commitment/rules/game-file'
import { plural } from '../../../../engine/input/words'
import type { GameEditor } from '../../../app/families'
import { countActions } from './edits'
import GameSheet from './GameSheet.vue'
import { EditingSession } from './session'

export default {
  open: (file, kept, store) => new EditingSession(file as GameFile, kept, store),
  summary: ({ edited }, defaults) =>
    [
      plural(edited.value.players.length, 'player'),
      plural(countActions(edited.value), 'action'),
      plural(edited.value.goals.length, 'goal'),
      ...Object.entries(defaults).map(([setting, value]) => `${String(value)} ${setting} by default`),
    ].join(' · '),
  sheet: GameSheet,
  exports: [{ format: 'csv', label: 'CSV goal table' }],
} satisfies GameEditor<EditingSession>
