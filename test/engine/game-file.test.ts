import fc from 'fast-check'
import { expect, test } from 'vitest'
import { makeGameFile, parseGame } from '../../engine/games/commitment/rules/game-file'
import { range } from '../../engine/input/numbers'
import { refusal } from '../support/refusal'
import { actionCounts, fuzz, games } from './arbitraries'
import { river } from './river'

function edited(edit: (file: any) => unknown) {
  const file = river()
  edit(file)
  return file
}

test('a goal is linear, and worth 0 to a player, unless the file says otherwise', () => {
  expect(parseGame(river()).goals).toEqual([
    { name: 'Steady flow', kind: 'all-or-nothing', requires: [0, 4], utilities: [-2, 10, 0], pill: false },
    { name: 'Shipping', kind: 'linear', requires: [3, 5], utilities: [4, -1, 6], pill: false },
  ])
})

test('any game is the same after writing and reading it', () => {
  const property = fc.property(games({ actions: actionCounts([2, 8], [0, 6]) }), (game) => {
    expect(parseGame(JSON.parse(JSON.stringify(makeGameFile(game))))).toEqual(game)
  })
  fc.assert(property, fuzz())
})

test('descriptions, briefings and pills survive the round trip', () => {
  const file = edited((file) => {
    file.description = 'Three states on one river.'
    file.players[1].briefing = 'You flood every spring.'
    file.goals[1].pill = true
  })
  expect(makeGameFile(parseGame(file))).toMatchObject(file)
})

test('names that objects inherit are ordinary names', () => {
  const text = JSON.stringify(river()).replaceAll('Coast', 'constructor').replaceAll('Delta', 'toString')
  const game = parseGame(JSON.parse(text))
  expect(game.goals).toEqual(parseGame(river()).goals)
  expect(parseGame(makeGameFile(game))).toEqual(game)
})

test.each<[string, (file: any) => unknown]>([
  ['a quoted number', (file) => (file.goals[0].utilities.Upland = ' −2 ')],
  ['a lone action without brackets', (file) => (file.goals[0].requires.Upland = 'limit dams')],
  ['an action listed twice in a goal', (file) => file.goals[0].requires.Upland.push('limit dams')],
  [
    'another letter case',
    (file) => Object.assign(file.goals[0], { kind: 'All-or-Nothing', utilities: { upland: -2, DELTA: 10 } }),
  ],
  ['version 1', (file) => (file.version = 1)],
])('%s gives the same game', (_, edit) => {
  expect(parseGame(edited(edit))).toEqual(parseGame(river()))
})

test.each<[string, (file: any) => unknown]>([
  [
    'goals[0].requires: Goal "Steady flow" requires no actions. List at least one.',
    (file) => (file.goals[0].requires = {}),
  ],
  [
    'goals[0].utilities.Delt: Unknown player "Delt". Did you mean "Delta"?',
    (file) => (file.goals[0].utilities = { Delt: 1 }),
  ],
  [
    'goals[1].requires.Coast[0]: Coast has no action "drege". Did you mean "dredge"?',
    (file) => (file.goals[1].requires.Coast = ['drege']),
  ],
  [
    'goals[0].utilities.Delta: Expected a number from -1,000,000,000,000 to 1,000,000,000,000, but found NaN.',
    (file) => (file.goals[0].utilities.Delta = NaN),
  ],
  ['but found Infinity.', (file) => (file.goals[0].utilities.Delta = Infinity)],
  ['but found "1,5".', (file) => (file.goals[0].utilities.Delta = '1,5')],
  ['goals[0].utilities.delta: This player is given twice.', (file) => (file.goals[0].utilities.delta = 3)],
  ['goals[0].utilites: Unknown key. Did you mean "utilities"?', (file) => (file.goals[0].utilites = {})],
  ['goals[0].kind: Unknown value "liner". Did you mean "linear"?', (file) => (file.goals[0].kind = 'liner')],
  ['goals: A game needs at least one goal.', (file) => (file.goals = [])],
  ['goals[1].name: Two goals are named "Steady flow".', (file) => (file.goals[1].name = 'Steady flow')],
  ['players: Missing. Give a list of players.', (file) => delete file.players],
  ['players: A game needs at least 2 players.', (file) => (file.players.length = 1)],
  ['players[2].name: Two players are named "Delta".', (file) => (file.players[2].name = 'Delta')],
  [
    'players[2].actions[1]: Two actions of Coast are named "dredge".',
    (file) => file.players[2].actions.push('dredge'),
  ],
  [
    'players: A game has at most 200 players.',
    (file) => (file.players = range(201).map((p) => ({ name: `P${p}` }))),
  ],
  ['order: The order must name every player exactly once.', (file) => file.order.pop()],
  ['exclusive[0]: An exclusive pair has exactly two actions.', (file) => file.exclusive[0].pop()],
  ['exclusive[0]: An action cannot exclude itself.', (file) => (file.exclusive[0][1] = file.exclusive[0][0])],
  ['version: This Parley reads version 1 files.', (file) => (file.version = 2)],
])('a refusal names the field and the cure: %s', (message, edit) => {
  expect(refusal(() => parseGame(edited(edit)))).toContain(message)
})

test.each([
  ['a sweep', { name: 'pills', games: [], agents: ['lower'], seeds: 5 }],
  ['an episode', { format: 'parley-episode', game: {}, turns: [] }],
])('%s in place of a game gets one message', (what, data) => {
  expect(refusal(() => parseGame(data))).toBe(
    `This is ${what}, not a game. Give a file that lists players and goals.`,
  )
})
