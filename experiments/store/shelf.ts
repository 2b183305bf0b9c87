import type { GameShelf } from '../sweeps/shelf-games'
import type { Store } from './database'
import { gameByHash } from './games'
import { libraryShelf } from './library'

/** The games that a spec can name, given the folder that its paths are relative to. */
export const shelfOf = (store: Store, folder: string): Required<GameShelf> => ({
  folder,
  library: libraryShelf(store),
  stored: (hash) => gameByHash(store, hash),
})
