import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { makeGameFile, parseGame, type GameFile } from '../../../engine/games/commitment/rules/game-file'
import { range } from '../../../engine/input/numbers'
import { builtInGames, gameFromData } from '../../../experiments/formats/game'
import { exportGame, GAME_FORMATS } from '../../../experiments/formats/game-export'
import { parseGameText } from '../../support/games'

const HEADER = 'goal,kind,pill,player,action,utility: Upland,utility: Delta'
const ROWS = [
  'Steady flow,all-or-nothing,,Upland,limit dams,-2.5,10',
  'Steady flow,,,Delta,pay for upkeep,,',
  'Open books,linear,yes,Upland,share data,1500,',
]
const CLEAN = [HEADER, ...ROWS].join('\n') + '\n'
const RIVER = {
  players: [
    { name: 'Upland', actions: ['limit dams', 'share data'] },
    { name: 'Delta', actions: ['pay for upkeep'] },
  ],
  goals: [
    {
      name: 'Steady flow',
      kind: 'all-or-nothing',
      requires: { Upland: ['limit dams'], Delta: ['pay for upkeep'] },
      utilities: { Upland: -2.5, Delta: 10 },
    },
    {
      name: 'Open books',
      kind: 'linear',
      pill: true,
      requires: { Upland: ['share data'] },
      utilities: { Upland: 1500, Delta: 0 },
    },
  ],
}

const read = (text: string, name = 'river.csv') => parseGameText(text, name).file as GameFile
const semicolons = CLEAN.replaceAll(',', ';')

describe('a goal table as people save it', () => {
  test.each(
    Object.entries({
      'no changes': CLEAN,
      'a BOM and CRLF': '\uFEFF' + CLEAN.replaceAll('\n', '\r\n'),
      'mixed line ends': CLEAN.replace('\n', '\r\n'),
      semicolons,
      tabs: CLEAN.replaceAll(',', '\t'),
      'a sep= line': 'sep=|\n' + CLEAN.replaceAll(',', '|'),
      'decimal commas': semicolons.replace('2.5', '2,5'),
      'quoted decimal commas': CLEAN.replace('-2.5', '"-2,5"'),
      'grouped thousands': semicolons.replace('2.5', '2,5').replace('1500', '1.500,00'),
      'thousands parted by a space': CLEAN.replace('1500', '1\u202f500'),
      'a Unicode minus': CLEAN.replace('-2.5', '−2.5'),
      'a negative in brackets': CLEAN.replace('-2.5', '(2.5)'),
      'title rows': `The "river" talks; draft 2\nGoals,,\n\n${CLEAN}`,
      'a title that begins with a quotation': `"River" talks\n${CLEAN}`,
      'a million empty rows at the end': CLEAN + ',,,,,,\r\n'.repeat(1_000_000),
      'blank rows': CLEAN.replaceAll('\n', '\n\n,,,,,,\n'),
      'blank columns': CLEAN.replaceAll(',', ',,').replace(/^(?=.)/gm, ','),
      'stray spaces': CLEAN.replaceAll(',', ' , ').replace('limit dams', '"limit dams "'),
      'other letter case': CLEAN.replace(
        'goal,kind,pill,player,action,utility',
        'GOAL,Kind,Pill,Player,Actions,UTILITY',
      )
        .replace('all-or-nothing', 'All or Nothing')
        .replace('Steady flow,,,Delta', 'steady  FLOW,,,DELTA')
        .replace('yes', 'TRUE'),
      'merged goal cells': CLEAN.replace('Steady flow,,', ',,'),
      'utilities on every row': CLEAN.replace('upkeep,,', 'upkeep,-2.50,10'),
      'the rows of a goal apart': [HEADER, ROWS[0], ROWS[2], ROWS[1]].join('\n'),
      'a repeated header': [HEADER, ROWS[0], HEADER, ROWS[1], ROWS[2]].join('\n'),
      'bare player names as headings': CLEAN.replaceAll('utility: ', ''),
    }),
  )('with %s gives the clean game', (_, text) => expect(read(text)).toEqual(RIVER))

  test('may have a column of notes, which is skipped with a notice', () => {
    const game = parseGameText(
      CLEAN.replace('Delta\n', 'Delta,Remarks\n').replace(',10', ',10,check this'),
      'river.csv',
    )
    expect(game).toMatchObject({ file: RIVER, notices: ['river.csv: Skipped the column "Remarks".'] })
  })

  test('is recognised in a .txt file, as YAML still is', () => {
    expect(read(CLEAN, 'river.txt')).toEqual(RIVER)
    expect(read(JSON.stringify(RIVER, null, 1), 'river.txt')).toEqual(RIVER)
  })

  test('takes 1,234 as a fraction where its other numbers show a decimal comma', () => {
    expect(read(semicolons.replace('2.5', '2,5').replace('1500', '1,234')).goals[1].utilities.Upland).toBe(
      1.234,
    )
  })
})

describe('a goal table that cannot be read for certain', () => {
  test.each([
    [
      CLEAN.replace('1500', '"1,234"'),
      'river.csv: row 4, column F (utility: Upland): "1,234" could mean 1.234 or 1234',
    ],
    [
      semicolons.replace('2.5', '2').replace('1500', '1.500'),
      'row 4, column F (utility: Upland): "1.500" could mean',
    ],
    [CLEAN.replace('-2.5', '-2,5'), 'row 2, column H: "10" is in a column with no heading'],
    [
      'Title\n\n' + CLEAN.replace('10', '10%'),
      'row 4, column G (utility: Delta): Expected a number, but found "10%"',
    ],
    [CLEAN.replace('1500', '1e99'), 'row 4, column F (utility: Upland): Expected a number from'],
    [
      CLEAN.replace('upkeep,,', 'upkeep,3,'),
      'row 3, column F (utility: Upland): This is "3", but row 2 gives "-2.5"',
    ],
    [
      CLEAN.replace(',Delta,pay', ',Detla,pay'),
      'row 3, column D (player): "Detla" has no utility column. Did you mean "Delta"?',
    ],
    [
      CLEAN.replace('linear', 'liner'),
      'row 4, column B (kind): Unknown value "liner". Did you mean "linear"?',
    ],
    [CLEAN.replace('share data', '"share data'), 'row 4, column E: A quotation mark opens this cell'],
    [CLEAN.replace('Delta\n', 'Delta,Total\n'), 'row 1, column H: Unknown column "Total"'],
    [CLEAN.replace('Delta\n', 'Upland\n'), 'row 1, column G: The column "utility: Upland" is given twice'],
    [CLEAN.replace('action', 'move'), 'row 1: The column "action" is missing'],
    [CLEAN + 'Total,,,,,1497.5,10', 'row 5, column E (action): Goal "Total" requires no actions'],
    [CLEAN + ',,,,,1497.5,10', 'row 5, column F (utility: Upland): This is "1497.5", but row 4'],
    [CLEAN + 'p,exclusive,,Upland,limit dams', 'row 5, column A (goal): An exclusive pair takes two rows'],
    [CLEAN + ',order,,Upland', 'row 5, column D (player): The order rows must name every player'],
    [CLEAN + ',action,,Upland,rest,4', 'row 5, column F (utility: Upland): Only a goal has utilities'],
    [
      [HEADER, ...range(2001).map((g) => `G${g},,,Upland,a`)].join('\n'),
      'row 2002, column A (goal): A game has at most 2,000 goals',
    ],
    [CLEAN + `${ROWS[1]}\n`.repeat(100_000), 'A table has at most 100,000 lines'],
    [HEADER, 'No goals follow this header'],
    [ROWS.join('\n'), 'No header row was found'],
    ['\n', 'The file is empty'],
  ])('names the place and the cause (%#)', (text, message) => expect(() => read(text)).toThrow(message))

  test('asks for CSV in place of a workbook', () => {
    expect(() => read('PK', 'river.xlsx')).toThrow(
      'river.xlsx: Parley does not read workbooks. Save the sheet as CSV',
    )
  })
})

describe('an exported game', () => {
  const pieces = [
    ...`aAb ,;:"'=+-@\t\n\r#é`,
    'goal',
    'action',
    'utility: ',
    'no',
    '1',
    'pair 1',
    'sep=',
    'constructor',
  ]
  const name = fc
    .array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 4 })
    .map((parts) => parts.join('').trim())
    .filter(Boolean)
  const names = (minLength: number) => fc.uniqueArray(name, { minLength, maxLength: 4 })
  const utility = fc.oneof(
    fc.constantFrom(0, 1.234, -12.345),
    fc.double({ min: -1e12, max: 1e12, noNaN: true }),
  )

  const games = fc.gen().map((draw) => {
    const owned = draw(names, 2).map((player, p) => ({ name: player, actions: draw(names, p === 0 ? 2 : 0) }))
    const actions = owned.flatMap((player, owner) =>
      player.actions.map((action) => ({ name: action, owner })),
    )
    const some = (minLength: number, maxLength: number, of: number) =>
      draw(fc.shuffledSubarray<number>, range(of), { minLength, maxLength })
    const players = owned.map((player, p) => ({
      name: player.name,
      actions: range(actions.length).filter((a) => actions[a].owner === p),
    }))
    return makeGameFile({
      players,
      actions,
      goals: draw(names, 1).map((goal) => ({
        name: goal,
        kind: draw(fc.boolean) ? 'linear' : 'all-or-nothing',
        pill: draw(fc.boolean),
        requires: some(1, actions.length, actions.length),
        utilities: players.map(() => draw(() => utility) + 0),
      })),
      order: draw(fc.boolean) ? some(players.length, players.length, players.length) : undefined,
      exclusive: range(draw(fc.nat, 2)).map(() => some(2, 2, actions.length) as [number, number]),
    })
  })

  test.each(GAME_FORMATS)('comes back from %s exactly, whatever its names hold', (format) => {
    fc.assert(
      fc.property(games, (file) => {
        const game = gameFromData(file, 'game')
        const { text, notices } = exportGame(game, format)
        expect(read(text, `game.${format}`)).toEqual(game.file)
        expect(notices).toEqual([])
      }),
      { numRuns: 250, seed: 1 },
    )
  })

  test.each([...builtInGames()].filter(([, load]) => load().family === 'commitment'))(
    '%s loses only its prose in CSV, and says so',
    (_, load) => {
      const game = parseGame(load().file)
      const { text, notices } = exportGame(load(), 'csv')
      const players = game.players.map(({ name, actions }) => ({ name, actions }))
      expect(read(text)).toEqual(makeGameFile({ ...game, players, name: undefined, description: undefined }))
      expect(notices).toEqual([expect.stringContaining('title, description or briefings')])
      expect(read(exportGame(load(), 'yaml').text, 'game.yaml')).toEqual(load().file)
    },
  )

  test('keeps names from running as formulas, and leaves negative numbers as numbers', () => {
    const game = parseGameText(
      CLEAN.replaceAll('Steady flow', '=1+1').replace('limit dams', '@dams'),
      'river.csv',
    )
    expect(exportGame(game, 'csv').text.split('\n')[1]).toBe("'=1+1,all-or-nothing,,Upland,'@dams,-2.5,10")
  })

  test('says that it does not hold a default', () => {
    const { notices } = exportGame({ ...gameFromData(RIVER, 'river'), defaults: { rounds: 9 } }, 'json')
    expect(notices).toEqual([expect.stringContaining('rounds: 9')])
  })
})
