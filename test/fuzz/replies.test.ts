import fc from 'fast-check'
import { test } from 'vitest'
import type { ExternalAgents } from '../../engine/core/external'
import { IllegalMove } from '../../engine/core/machine'
import type { Question } from '../../engine/core/question'
import { UnreadableReply } from '../../engine/core/replies/reply'
import { river } from '../engine/river'
import { plan } from '../experiments/run/helpers'
import { playCell } from '../support/play'
import { inTurn } from '../support/scripted-server'
import { useModel } from '../support/settings'
import { expectReadOrRefused, mutatedJson, mutatedText } from './mutations'

test.each<[string, unknown, object[]]>([
  [
    'a commitment game',
    river(),
    [{ partner: 'Delta', give: ['limit dams'], ask: ['pay for upkeep'] }, { accept: true }],
  ],
  ['company_car', 'company_car', [{ type: 'offer', price: 40_000 }, { type: 'accept' }]],
  ['resource_allocation', 'resource_allocation', [{ type: 'offer', gpu_hours: 30, cpu_hours: 40 }]],
  [
    'integrative_negotiations',
    'integrative_negotiations',
    [{ type: 'offer', proposal: { server_room: 100, cleaning: 'Shared' } }],
  ],
  [
    'redline-negotiate',
    'redline-negotiate',
    [{ type: 'offer', amount: 150_000, message: 'We ask for $150,000.' }],
  ],
])(
  'in %s, a damaged reply is a move that the game can take, or a failed attempt',
  async (_, game, replies) => {
    await useModel(inTurn('never asked'))
    const [{ setup, source }] = plan({ games: [{ game }], agents: 'puppet', seeds: 1 }).cells
    const spoken = replies.map(
      (reply) => `<think>Hm.</think> My move:\n\`\`\`json\n${JSON.stringify(reply)}\n\`\`\``,
    )
    const texts = fc.array(fc.oneof(mutatedJson(replies), mutatedText(spoken)), {
      minLength: 4,
      maxLength: 4,
    })
    await expectReadOrRefused(
      texts,
      async (given) => {
        let asked = 0
        async function respond<Move>(question: Question<Move>) {
          const reply = { text: given[asked++ % given.length], cutOff: asked % 7 === 0 }
          try {
            return { move: question.read(reply), failed: [] }
          } catch (error) {
            if (!(error instanceof UnreadableReply || error instanceof IllegalMove)) throw error
            return { move: null, failed: Array(3).fill({ ...reply, fault: 'unreadable' }) }
          }
        }
        await playCell({ setup, source }, 0, {
          external: { respondent: () => respond } as unknown as ExternalAgents,
        })
      },
      { runs: 60, refusals: [] },
    )
  },
)
