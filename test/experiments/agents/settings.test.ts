import { readFileSync, writeFileSync } from 'node:fs'
import { beforeEach, expect, test, vi } from 'vitest'
import { BLANK } from '../../../engine/core/question'
import { FAMILIES } from '../../../engine/games'
import { openEndpoint } from '../../../experiments/agents/endpoints'
import * as manage from '../../../experiments/agents/manage'
import { readSettings } from '../../../experiments/agents/settings'
import { parseSpec } from '../../../experiments/spec/spec'
import { promptNamed, savePrompt } from '../../../experiments/studies/prompts'
import { settings as api } from '../../../main/api/settings'
import { KEY, useSettings } from '../../support/settings'

const keyStore = vi.hoisted(() => ({ keys: new Map<string, string>(), locked: false }))
vi.mock('@napi-rs/keyring', () => ({
  AsyncEntry: class {
    constructor(
      _: string,
      readonly account: string,
    ) {
      if (keyStore.locked) throw new Error('locked')
    }
    setPassword = async (key: string) => void keyStore.keys.set(this.account, key)
    getPassword = async () => keyStore.keys.get(this.account)
    deleteCredential = async () => keyStore.keys.delete(this.account)
  },
}))

const LOCAL = { name: 'local', url: 'http://127.0.0.1:1/v1' }
let path: string
beforeEach(() => {
  path = useSettings()
  Object.assign(keyStore, { keys: new Map(), locked: false })
})

test('a typed key goes to the key store, and to neither the file nor the page', async () => {
  vi.stubEnv('OPENAI_API_KEY', KEY)
  await manage.saveEndpoint({ ...LOCAL, key: ` ${KEY}\n` })
  expect((await openEndpoint(readSettings(), 'Local')).key).toBe(KEY)
  expect(readFileSync(path, 'utf8') + JSON.stringify(api.readSettings.handle({}, null!))).not.toContain(KEY)
})

test('a stored key stays with its server, and goes when the endpoint moves or is removed', async () => {
  await manage.saveEndpoint({ ...LOCAL, key: KEY })
  await manage.saveEndpoint({ ...LOCAL, concurrency: 9 })
  expect(await openEndpoint(readSettings(), 'local')).toMatchObject({ key: KEY, concurrency: 9 })
  await manage.saveEndpoint({ ...LOCAL, url: 'http://127.0.0.1:2/v1' })
  expect([(await openEndpoint(readSettings(), 'local')).key, keyStore.keys.size]).toEqual([undefined, 0])
  await manage.saveEndpoint({ ...LOCAL, key: KEY })
  await manage.removeEndpoint('local')
  expect(keyStore.keys.size).toBe(0)
})

test('without a key store nothing is saved, and the cure is named', async () => {
  keyStore.locked = true
  await expect(manage.saveEndpoint({ ...LOCAL, key: KEY })).rejects.toThrow(/environment variable/)
  expect(readSettings().endpoints).toEqual({})
})

test.each([
  { keyVariable: KEY },
  { url: `http://me:${KEY.replace('/', '')}@localhost/v1` },
  { url: `http://localhost/v1?key=${KEY}` },
  { url: KEY },
])('a key in the wrong field is refused without being repeated (%#)', async (slip) => {
  const error = await manage.saveEndpoint({ ...LOCAL, ...slip }).catch((refusal) => refusal)
  expect([error.name, error.message.includes('0123')]).toEqual(['InputError', false])
})

test('names are unique among agents, and an endpoint in use stays', async () => {
  await manage.saveEndpoint(LOCAL)
  manage.saveModel({ name: 'mine', id: 'x', endpoint: 'LOCAL' })
  for (const name of ['Myopic', 'person', 'MINE'])
    expect(() => manage.saveAgent({ name, command: ['x'] })).toThrow(/Another agent is called/)
  expect(() => manage.saveModel({ name: 'other', id: 'x', endpoint: 'locl' })).toThrow(/Did you mean "local"/)
  await expect(manage.removeEndpoint('local')).rejects.toThrow(/"mine" uses this endpoint/)
})

test('a name that every object has is not taken for an entry', () => {
  manage.saveAgent({ name: 'constructor', command: ['x'] })
  expect(Object.keys(readSettings().agents)).toEqual(['constructor'])
  expect(() => parseSpec({ games: [{ generate: {} }], agents: ['toString'] })).toThrow(/Unknown value/)
})

test.each([
  ['{ "version": 2 }', /Update Parley/],
  ['{ "models": ', /Not valid/],
  [
    '{ "endpoints": { "a": { "url": "http://localhost", "apiKey": "x" } } }',
    /Keys are not kept in this file/,
  ],
])('the file %s is refused and left alone, and built-in agents play on', (text, message) => {
  writeFileSync(path, text)
  expect(() => manage.saveModel({ name: 'mine', id: 'x' })).toThrow(message)
  expect(readFileSync(path, 'utf8')).toBe(text)
  expect(parseSpec({ games: [{ generate: {} }], agents: ['myopic'] }).agents).toHaveLength(1)
})

test('a prompt is checked for its blanks, and reads the same whatever its line ends', () => {
  for (const { text, blanks } of FAMILIES.flatMap(({ spec }) => spec.prompts))
    for (const [, blank] of text.matchAll(BLANK)) expect(blanks).toHaveProperty(blank)
  expect(() => savePrompt('platform.move', '{{batma}}')).toThrow(/Did you mean "batna"/)
  savePrompt('platform.move', `${promptNamed('platform.move').text.replaceAll('\n', '\r\n')}\r\n`)
  expect(readSettings().prompts).toEqual({})
})

test('a command keeps its words through the form', () => {
  const words = ['C:\\Program Files\\python.exe', '-u', "it's.py", '']
  expect(manage.splitCommand(manage.joinCommand(words))).toEqual(words)
})

test('a prompt is not saved over one that its writer has not seen', () => {
  useSettings()
  const { text } = promptNamed('platform.move')
  savePrompt('platform.move', 'Theirs.', text)
  expect(() => savePrompt('platform.move', 'Mine.', text)).toThrow(/changed elsewhere/)
  expect(promptNamed('platform.move').override).toBe('Theirs.')
})
