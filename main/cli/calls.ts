import { describeCall } from '../../engine/core/models'
import { printableLines } from '../../engine/input/words'
import { callPlaceOf, loadTrunk } from '../../experiments/store/branches'
import { callsAt } from '../../experiments/store/calls'
import { withStore, type StoreOption } from './inputs'
import { print, printJson, type OutOption } from './output'

export async function printCalls(
  key: string,
  options: StoreOption & OutOption & { json?: boolean },
): Promise<void> {
  const calls = await withStore(options, (store) => callsAt(store, callPlaceOf(loadTrunk(store, key), null)))
  if (options.json) return printJson(calls, options)
  if (calls.length === 0) console.error('The store has no model calls for this episode.')
  const texts = calls.map((call) => {
    const said = [...call.messages, { role: 'reply', content: call.text }]
    const lines = said.flatMap(({ role, content }) => [
      `  [${role}]`,
      ...content.split('\n').map((line) => `    ${line}`),
    ])
    const verdict = call.reason === null ? [] : [`  Not used: ${call.reason}`]
    const heading = `Turn ${call.turn + 1}, ${call.seat}, attempt ${call.attempt}: ${describeCall(call)}`
    return `${printableLines([heading, ...lines, ...verdict])}\n`
  })
  await print(texts, options)
}
