import { withOwnAgents } from '../agents/roster'
import type { GameShelf } from '../spec/shelf-games'
import type { Store } from '../store/database'
import { gameByHash } from '../store/games'
import { libraryShelf } from '../store/library'

/** The games and agents that a spec can name, given the folder that its paths are relative to. */
export const shelfOf = (store: Store, folder: string): Required<GameShelf> => ({
  folder,
  library: libraryShelf(store),
  stored: (hash) => gameByHash(store, hash),
  withOwnAgents,
})
