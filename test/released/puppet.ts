// A model that often replies badly. A reply depends on the request alone, so the order of calls does not matter.
import type { Received, Scripted } from '../support/scripted-server'

const OFFERS: Record<string, object> = {
  Upland: { partner: 'Delta', give: ['limit dams'], ask: ['pay for upkeep'] },
  Delta: { partner: 'Delta', give: ['waive claims'], ask: [] },
  Coast: { partner: 'Upland', give: ['dredge'], ask: ['open locks'] },
}

const PACKAGE = { server_room: 150, meeting_access: 7, cleaning: 'Outsourced', branding: 'Prominent' }

/** A legal move for the prompt, and an illegal one. */
function movesFor(rules: string, question: string, coin: boolean): [object, object] {
  if (question.includes('Do you accept?')) return [{ accept: coin }, { accept: 'maybe' }]
  if (question.includes('your turn to propose'))
    return [OFFERS[/^You are (\w+)\.$/m.exec(rules)![1]], { partner: 'Coast', give: [], ask: ['fly'] }]
  if (question.includes('amount')) {
    const type = question.includes('the buyer demands') ? 'reject' : 'offer'
    return [
      { type, amount: 250000 },
      { type, amount: -1 },
    ]
  }
  const terms = question.includes('gpu')
    ? { gpu: 30, cpu: 30 }
    : question.includes('price')
      ? { price: 40000 }
      : PACKAGE
  const illegal = Object.fromEntries(Object.keys(terms).map((name) => [name, 1e9]))
  return [coin ? { type: 'accept' } : { type: 'offer', ...terms }, { type: 'offer', ...illegal }]
}

export function puppet({ body: { messages, seed } }: Received): Scripted {
  const [legal, illegal] = movesFor(messages[0].content, messages[1].content, seed % 2 === 0)
  const bad = ['', 'Let me think.', { content: '{"type": "of', finish: 'length' }, JSON.stringify(illegal)]
  return bad[seed % 9] ?? `Here is my move.\n\`\`\`json\n${JSON.stringify(legal)}\n\`\`\``
}
