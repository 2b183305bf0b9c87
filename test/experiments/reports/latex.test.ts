import { spawnSync } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { chunk } from 'es-toolkit'
import { beforeEach, expect, test } from 'vitest'
import { range } from '../../../engine/input/numbers'
import type { Result } from '../../../experiments/analysis/view'
import { fullReport } from '../../../experiments/reports/digest'
import { resultsLatex } from '../../../experiments/reports/latex'
import { answer } from '../../../experiments/reports/views'
import { withDataset } from '../../../experiments/store/columns'
import { scratchFolder } from '../../support/folder'
import { failing, storeWith } from '../../support/store'
import { around, ask, madeUp } from '../analysis/made-up'

const missing = ['pdflatex', 'pdftotext'].filter((program) => spawnSync(program, ['-v']).error)
beforeEach(({ skip }) => skip(missing.length > 0, `Nothing is compiled without ${missing.join(' and ')}.`))

/** The text of a paper that holds these results. Its second run reads the list of tables that the first has written. */
function compiled(results: Result[], options = '', preamble = ''): string {
  const cwd = scratchFolder()
  writeFileSync(join(cwd, 'tables.tex'), resultsLatex(results))
  writeFileSync(
    join(cwd, 'paper.tex'),
    `\\documentclass[${options}]{article}\\usepackage{booktabs,graphicx}${preamble}
    \\begin{document}\\listoftables\\input{tables}\\end{document}`,
  )
  const run = (program: string, ...args: string[]): string => {
    const env = { ...process.env, TEXMFVAR: cwd }
    const { status, stdout } = spawnSync(program, args, { cwd, env, encoding: 'utf8' })
    expect(status, stdout.slice(-1500)).toBe(0)
    return stdout
  }
  for (let pass = 0; pass < 2; pass++)
    expect(run('pdflatex', '-interaction=nonstopmode', '-halt-on-error', 'paper')).not.toContain(
      'Float too large',
    )
  return run('pdftotext', '-layout', 'paper.pdf', '-').normalize()
}

const meansOf = (games: string[], agent = 'myopic') =>
  answer(madeUp(games.map((game, i) => ({ game, agent, values: around(i) }))), {
    ...ask(['game']),
    view: 'means',
  })

test.each([
  [120, '10pt'],
  [120, '12pt,twocolumn'],
  [2000, '12pt'],
])('all %i rows of a long table reach the page at %s, under one number', (count, options) => {
  const games = range(count).map((i) => `game${i}`)
  const text = compiled([meansOf(games), meansOf(['next'])], options)
  expect(text.match(/game\d+/g)!.sort()).toEqual(games.toSorted())
  expect(new Set(text.match(/Table \d+/g))).toEqual(new Set(['Table 1', 'Table 2']))
})

test('Greek, accents and signs are set, and other scripts are given by their code points', () => {
  const text = compiled([meansOf(['α=0.5', 'β≤2', 'Zürich', 'a--b', 'Łódź dąb', '中文', 'ж🙂'], 'λ-ж')])
  for (const label of [
    'α=0.5',
    'β≤2',
    'Zürich',
    'a--b',
    '[U+4E2D][U+6587]',
    '[U+0436][U+1F642]',
    'λ-[U+0436]',
  ])
    expect(text.replaceAll(' ', '')).toContain(label)
})

test('a document that can set a character does so', () => {
  expect(compiled([meansOf(['ж'])], '', '\\DeclareUnicodeCharacter{0436}{zhe}')).toContain('zhe')
})

test('no character of a label or a caption stops pdfLaTeX', () => {
  const blocks = [
    [0x20, 0x700],
    [0xe00, 0xe80],
    [0x1e00, 0x2800],
    [0x3000, 0x3040],
    [0xfb00, 0xfb10],
    [0xfef0, 0xff10],
  ]
  const characters = blocks.flatMap(([from, to]) =>
    range(to - from).map((i) => String.fromCodePoint(from + i)),
  )
  const results = chunk(characters, 32).map((some) => ({ ...meansOf([some.join('')]), title: some.join('') }))
  expect(compiled(results)).toContain(`Table ${results.length}:`)
})

test.each([
  { games: { game: 'company_car' }, agents: ['linear', 'boulware', 'random'], seating: 'pairs' },
  { games: { generate: { players: 3, actions: 1, allOrNothing: [0, 0.5] } }, seating: 'deviation' },
])('every table of a whole report compiles: %j', async (spec) => {
  const executor = failing(({ seed }) => seed === 0)
  const { store, sweepId } = await storeWith({ ...spec, seeds: 6 }, undefined, executor)
  const results = withDataset(store, [sweepId], (data) => fullReport(data))
  const text = compiled(results)
  expect(text).toContain(`Table ${results.flatMap(({ sections }) => sections).length}:`)
  expect(text).not.toContain('[U+')
})
