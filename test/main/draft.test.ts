import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { saved } from '../faults/helpers'
import { parley, startParley } from '../support/cli'
import { scratchFolder, scratchStorePath } from '../support/folder'
import { asked, DELTA, drafter, pdfInEncoding, pdfOf, UPLAND } from '../support/papers'
import { HAS_SIGNALS } from '../support/processes'
import { useModel } from '../support/settings'

function command(delta: Buffer) {
  const files = ['Upland.md', 'd.pdf'].map((name) => join(scratchFolder(), name))
  writeFileSync(files[0], UPLAND)
  writeFileSync(files[1], delta)
  return [
    'draft',
    ...files,
    '--model',
    'puppet',
    '--party',
    'Upland',
    '--party',
    'Delta',
    '--db',
    scratchStorePath(),
  ]
}

test.runIf(HAS_SIGNALS)(
  'draft goes on after Ctrl+C without paying again, and prints the game file',
  async () => {
    const args = command(pdfOf(DELTA))
    const server = await useModel((request) => {
      if (asked(request).stage === 'actions') return drafter()(request)
      first.child.kill('SIGINT')
      return new Promise(() => {})
    })
    const first = startParley(args)
    expect(await first.ended).toMatchObject({
      code: 1,
      stdout: '',
      stderr: expect.stringMatching(/6 calls[^]*Cancelled/),
    })
    server.script = drafter()
    const { code, stdout } = await parley(args)
    expect(code).toBe(0)
    expect(parse(stdout)).toMatchObject({
      draftedBy: 'script-1',
      players: [{ name: 'Upland' }, { name: 'Delta' }],
    })
    expect(server.requests).toHaveLength(7)
  },
)

test('draft refuses a scan before any call', async () => {
  const server = await useModel(drafter())
  expect(await parley(command(pdfOf([''])))).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('a scan'),
  })
  expect(server.requests).toEqual([])
})

test('the built command reads a Japanese PDF and a Word document, and names every bad file at once', async () => {
  await useModel(drafter())
  const good = [
    saved(pdfInEncoding('90ms-RKSJ-H', 'Japan1', '90ec'), 'Japan.pdf'),
    'test/fixtures/paper.docx',
  ]
  const dryRun = (files: string[]) => parley(['draft', ...files, '--model', 'puppet', '--dry-run'])
  expect(await dryRun(good)).toMatchObject({ code: 0, stdout: expect.stringContaining('2 papers') })
  const { code, stderr } = await dryRun([saved('', 'empty.md'), ...good, 'gone.pdf', saved('PK', 'cut.docx')])
  expect([code, stderr.match(/\w+\.\w+(?=: )/g)]).toEqual([2, ['empty.md', 'gone.pdf', 'cut.docx']])
})
