import { expect, test } from 'vitest'
import { generateGame, play, type Decision } from '../../main/library'
import { EXAMPLE } from '../experiments/agents/helpers'
import { parley } from '../support/cli'
import { useSettings } from '../support/settings'

test('play prints what the Python example says, where talk is on', async () => {
  useSettings({ agents: { example: EXAMPLE } })
  const playing = (game: string, ...flags: string[]) => parley(['play', game, '--agent', 'example', ...flags])
  expect((await playing('company_car', '--talk', 'public')).stdout).toMatch(/says: "Here is my proposal\."/)
  const { turns, messages } = JSON.parse((await playing('sea-treaty', '--talk', 'private', '--json')).stdout)
  const { proposer, partner } = turns[messages[0].turn - 1]
  expect(messages[0]).toMatchObject({ from: proposer, to: [partner] })
  expect(await playing('company_car', '--talk', 'loud')).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/^--talk: /),
  })
})

test("the library's functions hear and speak", async () => {
  const game = { ...(await generateGame({ players: 3, actions: 1 })), order: ['P0', 'P1', 'P2'] }
  const agent = ({ view }: Decision) => ({
    ...{ partner: view.you, give: [], ask: [] },
    message: `I have heard ${view.messages?.length}.`,
    to: [view.you === 'P2' ? 'P0' : 'P2'],
  })
  expect((await play(game, { agent, rounds: 1, talk: 'private' })).messages).toEqual([
    { turn: 1, from: 'P0', to: ['P2'], text: 'I have heard 0.' },
    { turn: 2, from: 'P1', to: ['P2'], text: 'I have heard 0.' },
    { turn: 3, from: 'P2', to: ['P0'], text: 'I have heard 2.' },
  ])
  expect(await play(game, { agent, rounds: 1 })).not.toHaveProperty('messages')
})
