import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { parley } from '../support/cli'
import { scratchFolder, scratchStorePath } from '../support/folder'
import { serve } from '../support/processes'

const db = scratchStorePath()
let server: Awaited<ReturnType<typeof serve>>
beforeAll(async () => void (server = await serve(db)))
afterAll(() => server.stop())

const written = (text: string) => ({ text, folder: '.' })
const plan = (text: string) => server.call('planSpec', written(text))
const preview = (text: string) => server.call('previewSpec', { ...written(text), sample: 0 })
const stored = async (id: number) => (await server.call('listDrafts')).find((draft: any) => draft.id === id)

test('a save that would overwrite what another window saved is refused', async () => {
  const draft = await server.call('createDraft', written('name: shared'))
  const save = (text: string, replaces?: string) => server.call('saveDraft', { ...draft, text, replaces })
  await save('name: first', draft.text)
  await expect(save('name: second', draft.text)).rejects.toMatchObject({ conflict: true })
  expect((await stored(draft.id)).text).toBe('name: first')
  await save('name: second')
  expect((await stored(draft.id)).text).toBe('name: second')
})

test('a duplicate can be run after its sweep is deleted', async () => {
  const id = await plan('{ name: gone, games: { game: company_car, params: { rounds: 7 } }, seeds: 2 }')
  const { text } = await server.call('createDraft', { sweep: id, as: 'copy' })
  const before = await preview(text)
  await server.call('deleteSweep', { id })
  expect(await preview(text)).toMatchObject({ episodes: before.episodes, sample: before.sample })
})

test('an extension follows its sweep through a rename, and a draft that only has its name does not', async () => {
  const spec = '{ name: before, games: { game: poison-pill } }'
  const id = await plan(spec)
  const extension = await server.call('createDraft', { sweep: id, as: 'extension' })
  const namesake = await server.call('createDraft', written(spec))
  await server.call('renameSweep', { id, name: '007' })
  expect(await preview((await stored(extension.id)).text)).toMatchObject({ name: '007', extendsSweep: true })
  expect(await stored(namesake.id)).toEqual(namesake)
})

test('the draft that was last opened stays first in the list, through a rename too', async () => {
  const id = await plan('{ name: grown, games: { game: poison-pill } }')
  const extend = () => server.call('createDraft', { sweep: id, as: 'extension' })
  const first = async () => (await server.call('listDrafts', {}))[0].id
  const extension = await extend()
  await server.call('createDraft', written('name: between'))
  expect([(await extend()).id, await first()]).toEqual([extension.id, extension.id])

  const latest = await server.call('createDraft', written('name: latest'))
  await server.call('renameSweep', { id, name: 'renamed' })
  expect(await first()).toBe(latest.id)
})

test("a preset keeps out of the user's sweep of the same name, and resumes its own", async () => {
  const own = await plan('{ name: paper-pills, games: { game: poison-pill } }')
  const preset = await server.call('planPreset', { preset: 'paper-pills' })
  expect(preset.id).not.toBe(own)
  expect(preset.notices[0]).toContain('runs as "paper-pills 2"')
  expect((await server.call('planPreset', { preset: 'paper-pills' })).id).toBe(preset.id)

  const { code, stderr } = await parley(['run', 'paper-pills', '--db', db])
  expect([code, stderr]).toEqual([2, expect.stringContaining('also a sweep of your own')])
})

test('a preset that the user has edited under its name is their own sweep', async () => {
  const { text } = await server.call('createDraft', { preset: 'bargaining' })
  const own = await plan(text.replace('seeds: 105', 'seeds: 2'))
  expect((await server.call('planPreset', { preset: 'bargaining' })).id).not.toBe(own)
})

test('an agent that is not in the settings is reported by its name, and not by its options', async () => {
  await expect(
    preview('{ name: x, games: { game: poison-pill }, agents: [{ use: puppet, temperature: 0 }] }'),
  ).rejects.toMatchObject({
    problems: [{ path: ['agents', 0], message: expect.stringMatching(/"puppet".*add it to the settings/) }],
  })
})

test('a flag reads 1,000 as a thousand', async () => {
  const path = join(scratchFolder(), 'spec.yaml')
  writeFileSync(path, '{ games: { generate: { players: 3, actions: 1 } }, agents: myopic }')
  const { stdout, stderr } = await parley(['run', path, '--seeds', '1,000', '--dry-run'])
  expect(stdout + stderr).toContain('1,000 episodes')
})

test('the forecast does not promise to add to a sweep of another family', async () => {
  await plan('{ name: taken, games: { game: poison-pill } }')
  await expect(preview('{ name: taken, games: { game: company_car } }')).rejects.toThrow(
    'holds commitment games',
  )
})
