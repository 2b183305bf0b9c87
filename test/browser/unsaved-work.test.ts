import type { Locator, Page } from 'playwright-core'
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from 'vitest'
import { watchFaults } from '../support/browser'
import { scratchFolder } from '../support/folder'
import { linesOf, packOf } from '../support/packs'
import { storeWith } from '../support/store'
import { openWorkbench, type OpenWorkbench } from '../support/workbench'

let app: OpenWorkbench
beforeAll(async () => {
  vi.stubEnv('PARLEY_SETTINGS', `${scratchFolder()}/settings.json`)
  app = await openWorkbench()
})
afterEach(() => expect(app.faults).toEqual([]))
afterAll(() => app.close())

const button = (name: string, within: Page | Locator = app.page) =>
  within.getByRole('button', { name, exact: true })
const field = (name: string, page = app.page) => page.getByRole('textbox', { name, exact: true })
const dialog = () => app.page.getByRole('dialog')
const clickOutside = () => app.page.mouse.click(1270, 5)

describe('a dialog', () => {
  const question = () => dialog().getByText('Discard your changes?')

  test('with an edit in it asks before a click outside, Escape or Back closes it', async () => {
    const { page, go } = app
    await go('/runs')
    await page.getByRole('link', { name: 'Settings' }).click()
    await page.getByText('Prompts', { exact: true }).click()
    await page
      .getByRole('button', { name: /^Edit / })
      .last()
      .click()
    await field('Prompt').fill('An hour of work.')
    for (const leave of [
      clickOutside,
      () => page.keyboard.press('Escape'),
      () => page.evaluate('history.back()'),
    ]) {
      await leave()
      await question().waitFor()
      await button('Keep editing').click()
      expect(await field('Prompt').inputValue()).toBe('An hour of work.')
    }
    await clickOutside()
    await button('Discard').click()
    await dialog().waitFor({ state: 'detached' })
  })

  test('counts a choice as an edit, and not text that was typed and taken back', async () => {
    await app.go('/settings?page=models')
    await app.page.getByRole('button', { name: /Add .*endpoint/ }).click()
    await dialog().getByText('Key store', { exact: true }).click()
    await clickOutside()
    await question().waitFor()
    await dialog().getByText('No key', { exact: true }).click()
    await field('Name').pressSequentially('a')
    await field('Name').press('Backspace')
    await clickOutside()
    await dialog().waitFor({ state: 'detached' })
  })

  test.each([
    { table: 'endpoints', save: 'saveEndpoint', key: 'url', label: 'Address', start: 'http://127.0.0.1:1/' },
    { table: 'models', save: 'saveModel', key: 'id', label: 'Model id', start: 'id-' },
    { table: 'agents', save: 'saveAgent', key: 'command', label: 'Command', start: 'python3 ' },
  ])(
    'asks before it replaces what another window saved in $table',
    async ({ table, save, key, label, start }) => {
      const name = `our-${table}`
      const saveElsewhere = (end: string) =>
        app.server.call(save, { name, keepKey: false, [key]: start + end })
      const stored = async () => (await app.server.call('readSettings'))[table][0][key]
      await saveElsewhere('first')
      await app.go('/runs')
      await app.go(`/settings?page=${table === 'agents' ? 'agents' : 'models'}`)
      await button(`Edit ${name}`).click()
      await field(label).fill(`${start}mine`)
      await saveElsewhere('theirs')
      await button('Save').click()
      await dialog().getByText('was changed elsewhere').waitFor()
      expect(await stored()).toBe(`${start}theirs`)
      await button('Save').click()
      await dialog().waitFor({ state: 'detached' })
      expect(await stored()).toBe(`${start}mine`)
    },
  )
})

describe('notes', () => {
  const stored = async () => (await app.server.call('listSweeps'))[0]?.notes
  let lines: any[]
  async function importWith(notes: string) {
    const [chooser] = await Promise.all([
      app.page.waitForEvent('filechooser'),
      button('Open a spec or pack…').click(),
    ])
    await chooser.setFiles(packOf([{ ...lines[0], notes }, ...lines.slice(1)]))
    await vi.waitUntil(async () => (await stored())?.includes(notes), { timeout: 60_000 })
  }
  beforeAll(async () => {
    lines = linesOf(await storeWith({ games: [{ game: 'poison-pill' }], seeds: 1 }))
    await app.go('/runs')
    await importWith('First.')
    await button('Notes and details').click()
  })

  test('that are open show what an import adds, and typing keeps it', async () => {
    await importWith('From a co-author.')
    await expect.poll(() => field('Notes').inputValue()).toBe('First.\n\nFrom a co-author.')
    await field('Notes').press('ControlOrMeta+End')
    await field('Notes').pressSequentially(' Agreed.')
    await expect.poll(stored).toBe('First.\n\nFrom a co-author. Agreed.')
  })

  test('keep their last words when closed and opened before they are stored', async () => {
    const held: (() => void)[] = []
    await app.page.route('**/api/setNotes', (route) => void held.push(() => void route.continue()), {
      times: 1,
    })
    await field('Notes').fill('Last words.')
    await button('Notes and details').click()
    await button('Notes and details').click()
    expect(await field('Notes').inputValue()).toBe('Last words.')
    await expect.poll(() => held.length).toBe(1)
    held[0]()
    await expect.poll(stored).toBe('Last words.')
  })

  test.each([
    ['Keep both', 'Start. Mine.\n\nTheirs.'],
    ['Keep mine', 'Start. Mine.'],
    ['Take the other', 'Start.\n\nTheirs.'],
  ])('that changed during the typing ask, even if closed: %s', async (choice, kept) => {
    const { page, server } = app
    await field('Notes').fill('Start.')
    await expect.poll(stored).toBe('Start.')
    const [{ id }] = await server.call('listSweeps')
    await page.route(
      '**/api/setNotes',
      async (route) => {
        await button('Notes and details').click()
        await server.call('setNotes', { id, notes: 'Start.\n\nTheirs.' })
        await route.continue()
      },
      { times: 1 },
    )
    await field('Notes').fill('Start. Mine.')
    await button(choice).waitFor()
    expect(await stored()).toBe('Start.\n\nTheirs.')
    await button(choice).click()
    await expect.poll(stored).toBe(kept)
    await expect.poll(() => field('Notes').inputValue()).toBe(kept)
  })
})

describe('a library game in two tabs', () => {
  async function openTwice(name: string) {
    const copy = await app.server.call('duplicateGame', { name })
    const open = async () => {
      const page = await app.page.context().newPage()
      await page.goto(`${app.server.origin}/#/games?game=${copy}`)
      await button('Save', page).waitFor()
      return page
    }
    return { copy, first: await open(), second: await open() }
  }
  const description = async (name: string) => (await app.server.call('loadGame', { name })).file.description
  async function save(page: Page, name: string, text: string) {
    await button('Save', page).click()
    await expect.poll(() => description(name)).toBe(text)
  }

  test.each([
    ['Keep mine', 'Second.'],
    ['Take the other', 'First.'],
  ])('is not overwritten unasked: %s', async (choice, kept) => {
    const { copy, first, second } = await openTwice('poison-pill')
    const faults = watchFaults(second)
    await field('Description', first).fill('First.')
    await save(first, copy, 'First.')
    await field('Description', second).fill('Second.')
    await button('Save', second).click()
    await button(choice, second).waitFor()
    expect(await description(copy)).toBe('First.')
    await button(choice, second).click()
    await button(choice, second).waitFor({ state: 'detached' })
    expect(await field('Description', second).inputValue()).toBe(kept)
    await field('Description', second).fill(`${kept} Again.`)
    await save(second, copy, `${kept} Again.`)

    await first.evaluate("dispatchEvent(new Event('focus'))")
    await expect.poll(() => field('Description', first).inputValue()).toBe(`${kept} Again.`)
    expect(faults).toEqual([])
    await Promise.all([first.close(), second.close()])
  })
})

describe('a double click', () => {
  /** Its second half comes only once the first has had its effect. */
  async function doubleClick(target: Locator, effect: () => Promise<unknown>) {
    const { mouse } = app.page
    await target.click()
    await effect()
    await mouse.down({ clickCount: 2 })
    await mouse.up({ clickCount: 2 })
  }

  test('on Duplicate makes one copy, and on a button that opens a dialog leaves it open', async () => {
    const { page, server, go } = app
    const count = async () => (await server.call('listGames')).length
    const before = await count()
    let copies = 0
    page.on('request', (request) => request.url().endsWith('/duplicateGame') && copies++)
    await go('/games?game=sea-treaty')
    await doubleClick(button('Duplicate to edit'), () => button('Save').waitFor())
    await doubleClick(button('Rename game'), () => dialog().waitFor())
    await button('Cancel').click()
    expect([copies, await count()]).toEqual([1, before + 1])
  })

  test('on a button that steps takes two steps', async () => {
    await field('Description').fill('One step.')
    await field('Title').fill('Another')
    await button('Undo').dblclick()
    await expect.poll(() => field('Description').inputValue()).not.toBe('One step.')
  })
})
