import { unpackGame, type PackedGame } from '../formats/keys'
import type { Store } from './database'

export const gameId = (store: Store, hash: string): number | undefined =>
  store.value('SELECT id FROM games WHERE hash = ?', hash)

export function saveGame(store: Store, { hash, content }: PackedGame): number {
  return (
    gameId(store, hash) ??
    Number(store.run('INSERT INTO games (hash, content) VALUES (?, ?)', hash, content).lastInsertRowid)
  )
}

export function gameByHash(store: Store, hash: string): object | undefined {
  const content = store.value<Uint8Array>('SELECT content FROM games WHERE hash = ?', hash)
  return content && unpackGame(content)
}
