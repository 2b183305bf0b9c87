import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { loadLens } from '../../../experiments/agents/lens-file'
import { digest } from '../../../experiments/formats/keys'
import { scratchFolder } from '../../support/folder'

const LENS = "import { hope } from './config.js'\nexport const value = () => hope"

/** Writes these files, and loads the folder's lens. */
function load(files: Record<string, string>, folder = scratchFolder()) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true })
    writeFileSync(join(folder, name), text)
  }
  const { edition, value } = loadLens({ lens: join(folder, 'lens.ts'), timeout: 30 })
  return { edition, hope: value() }
}

test('two lenses with one text each play with their own imports, and share an edition only if those are equal', () => {
  const [first, second, copy] = ['1\n', '2\n', '1\r\n'].map((hope) =>
    load({ 'lens.ts': LENS, 'config.js': `export const hope = ${hope}` }),
  )
  expect([first.hope, second.hope]).toEqual([1, 2])
  expect(second.edition).not.toBe(first.edition)
  expect(copy).toEqual(first)
})

test.each([
  [
    'export { hope } from "./deep/hope"',
    'deep/hope.ts',
    'import "../config.js"; export const hope: number = #',
  ],
  ['import data from "./data.json"; export const { hope } = data', 'data.json', '{ "hope": # }'],
  ['exports.hope = require("./hope.cjs")', 'hope.cjs', 'module.exports = #'],
  ['export { version as hope } from "kit/package.json"', 'node_modules/kit/package.json', '{ "version": # }'],
])('through %s, an edit of %s makes a new edition', (config, name, text) => {
  const folder = scratchFolder()
  const before = load({ 'lens.ts': LENS, 'config.js': config, [name]: text.replace('#', '1') }, folder)
  const after = load({ [name]: text.replace('#', '2') }, folder)
  expect([before.hope, after.hope]).toEqual([1, 2])
  expect(after.edition).not.toBe(before.edition)
})

test('a lens that imports no code has the digest of its own text as its edition', () => {
  const source = `import type { Hope } from './types'\nimport { EOL } from 'node:os'\n// require('./types')
    export const value = (): Hope => EOL.length`
  expect(load({ 'lens.ts': source, 'types.ts': 'export type Hope = number' }).edition).toBe(digest(source, 8))
})

test('a missing import is refused by name', () => {
  expect(() => load({ 'lens.ts': LENS })).toThrow(/cannot be loaded.*config\.js/)
})
