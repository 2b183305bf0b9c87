import { describe, expect, test } from 'vitest'
import { stringify } from 'yaml'
import { InputError } from '../../../engine/input/errors'
import { parseEpisodeText } from '../../../experiments/formats/episode'
import { loadEpisode } from '../../../experiments/store/episodes'
import { played } from '../../engine/replay/episodes'
import { river } from '../../engine/river'
import { makeEpisodeFile, transcribe } from '../../support/play'
import { storeWith } from '../../support/store'

async function storedFile(game: object) {
  const { store } = await storeWith({
    games: [game],
    agents: 'myopic',
    seating: { others: 'myopic' },
    seeds: [3],
  })
  return makeEpisodeFile(loadEpisode(store, store.value<string>('SELECT key FROM episodes')!))
}

const read = (file: unknown) =>
  parseEpisodeText(typeof file === 'string' ? file : JSON.stringify(file), 'game.json')

test.each([{ game: 'poison-pill' }, { generate: { players: 4, actions: 2 }, rules: 'published' }])(
  'an exported episode reads back as itself, from JSON or YAML: %j',
  async (game) => {
    const file = await storedFile(game)
    expect(makeEpisodeFile(await read(file))).toEqual(file)
    expect(makeEpisodeFile(await read(stringify(file)))).toEqual(file)
  },
)

test('payoffs and regrets in a file are never believed', async () => {
  const file = await storedFile({ game: 'poison-pill' })
  const turns = file.turns.map((turn) => ({ ...turn, payoffs: [1, 1, 1], regret: 'none' }))
  expect(makeEpisodeFile(await read({ ...file, payoffs: [99, 99, 99], committed: {}, turns }))).toEqual(file)
})

test('an agent that this Parley lacks keeps its name, and its episode still replays', async () => {
  const agent = { use: 'their-model', version: 3, settings: { temperature: 0.7 } }
  const episode = await read({ ...(await storedFile({ game: 'poison-pill' })), agent })
  expect(transcribe(episode)).toContain('Played by their-model temperature=0.7')
})

test('a name cannot put control characters in a transcript', async () => {
  const episode = await played(river(), 'myopic')
  expect(transcribe({ ...episode, label: 'a\u001b[2J\nb' })).toMatch(/^a \[2J b, seed 0\n/)
})

test('a game that its generator parameters do not give is refused', async () => {
  const file = await storedFile({ generate: { players: 4, actions: 2 } })
  await expect(read({ ...file, seed: 4 })).rejects.toThrow(
    'generate: With seed 4, these parameters give another game',
  )
})

describe('a damaged file is refused with the place and the reason', async () => {
  const turn = (proposer: string, partner: string, offer: object, accepted = true) => ({
    proposer,
    partner,
    offer,
    accepted,
  })
  const file = {
    ...makeEpisodeFile(await played(river(), 'myopic', { rounds: 1 })),
    turns: [turn('Upland', 'Upland', { Upland: ['share data'] })],
  }
  const second = (entry: unknown) => ({ turns: [...file.turns, entry] })
  const passes = ['Upland', 'Delta', 'Coast', 'Upland'].map((name) => turn(name, name, {}))

  test.each<[object | string, string]>([
    [second(turn('Coast', 'Delta', {})), 'Turn 2: It is the turn of Delta to propose, not of Coast.'],
    [second(turn('Delta', 'Cost', {})), 'Turn 2: Unknown player "Cost". Did you mean "Coast"?'],
    [
      second(turn('Delta', 'Coast', { Coast: ['drege'] })),
      'Turn 2: Coast has no action "drege". Did you mean "dredge"?',
    ],
    [
      second(turn('Delta', 'Upland', { Upland: ['share data'] })),
      'Turn 2: "share data" is already committed.',
    ],
    [second(turn('Delta', 'Upland', { Coast: ['dredge'] })), 'Turn 2: "dredge" belongs to Coast'],
    [second(turn('Delta', 'Coast', { Coast: ['dredge', 'dredge'] })), 'Turn 2: "dredge" is offered twice.'],
    [
      second(turn('Delta', 'Delta', { Delta: ['pay for upkeep'] })),
      'Turn 2: "share data" and "pay for upkeep" exclude each other.',
    ],
    [
      second(turn('Delta', 'Upland', { Upland: ['limit dams', 'plant banks', 'open locks'] })),
      'Turn 2: Upland would exceed the budget of 2.',
    ],
    [
      { turns: [turn('Upland', 'Upland', { Upland: ['limit dams'] }, false)] },
      'Turn 1: There is no offer to reject.',
    ],
    [
      second({ proposer: 'Delta', partner: 'Coast', offer: {} }),
      'Turn 2: accepted: Missing. Give true or false.',
    ],
    [second(null), 'Turn 2: Expected a mapping'],
    [{ turns: passes }, 'Turn 4: The game is over after 3 turns.'],
    [{ turns: undefined }, 'turns: Missing.'],
    [{ game: { ...river(), goals: [] } }, 'game.goals: A game needs at least one goal.'],
    [{ settings: { rounds: 0 } }, 'settings.rounds: Expected a whole number'],
    [
      { agent: { use: 'lower', settings: { simulations: 1e12 } } },
      'agent.settings.simulations: Expected a whole number',
    ],
    [{ seats: { Delt: { use: 'person' } } }, 'seats.Delt: Unknown player "Delt". Did you mean "Delta"?'],
    [{ version: 2 }, 'version: This Parley reads version 1 files.'],
    [{ rulesVersion: 99 }, 'rulesVersion: It was played under newer rules'],
    [{ family: 'chess' }, 'family: This Parley has no game family "chess".'],
    [JSON.stringify(river()), 'This is not an episode file.'],
    [JSON.stringify(file).slice(0, -40), 'Not valid YAML or JSON.'],
    ['', 'The file is empty.'],
  ])('%#: $1', async (damage, message) => {
    const error = await read(typeof damage === 'string' ? damage : { ...file, ...damage }).catch(
      (error) => error,
    )
    expect(error).toBeInstanceOf(InputError)
    expect(error.message).toContain(`game.json: ${message}`)
  })
})

test('the transcript of a generated game says how to generate it', async () => {
  const episode = await read(await storedFile({ generate: { players: 4, actions: 2 } }))
  expect(transcribe(episode)).toContain('Generated with players=4, actions=2, goals=15')
})
