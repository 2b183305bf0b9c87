import { hash } from 'node:crypto'
import { deflateRawSync, inflateRawSync } from 'node:zlib'
import type { Setup } from '../../engine/core/episode'
import { isMapping } from '../../engine/input/schema'

export const digest = (text: string | Buffer, length: number): string => hash('sha256', text).slice(0, length)

const sortingKeys = (_: string, value: unknown): unknown =>
  isMapping(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value

export const setupKey = (setup: Setup): string => digest(JSON.stringify(setup, sortingKeys), 32)

/** The leading letter keeps spreadsheets from reading a key as a number. */
export const episodeKey = (setup: string, seed: number, repeat: number): string =>
  `k${digest(`${setup}/${seed}/${repeat}`, 19)}`

/** A game file as the store keeps it. */
export interface PackedGame {
  hash: string
  content: Uint8Array
}

export const gameHash = (json: string | Buffer): string => `g${digest(json, 23)}`

/** `file` must be in its family's canonical form, so that equal games get equal hashes. */
export function packGame(file: object): PackedGame {
  const json = JSON.stringify(file)
  return {
    hash: gameHash(json),
    content: deflateRawSync(json, { level: 1, memLevel: 5, chunkSize: 2048 }),
  }
}

/** Its JSON. A buffer of the usual size would take longer to make than a small game does to inflate. */
export const gameText = (content: Uint8Array): string =>
  inflateRawSync(content, { chunkSize: 4000 }).toString()

export const unpackGame = (content: Uint8Array): object => JSON.parse(gameText(content)) as object
