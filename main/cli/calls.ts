import { describeCall } from '../../engine/core/models'
import { printableLines } from '../../engine/input/words'
import { callPlaceOf, loadTrunk } from '../../experiments/store/branches'
import { callsAt } from '../../experiments/store/calls'
import { withStore, type StoreOption } from './inputs'

export async function printCalls(key: string, options: StoreOption & { json?: boolean }): Promise<void> {
  const calls = await withStore(options, (store) => callsAt(store, callPlaceOf(loadTrunk(store, key), null)))
  if (options.json) return console.log(JSON.stringify(calls, null, 2))
  if (calls.length === 0) return console.error('The store has no model calls for this episode.')
  for (const call of calls) {
    const said = [...call.messages, { role: 'reply', content: call.text }]
    const lines = said.flatMap(({ role, content }) => [
      `  [${role}]`,
      ...content.split('\n').map((line) => `    ${line}`),
    ])
    const verdict = call.reason === null ? [] : [`  Not used: ${call.reason}`]
    console.log(
      printableLines([
        `Turn ${call.turn + 1}, ${call.seat}, attempt ${call.attempt}: ${describeCall(call)}`,
        ...lines,
        ...verdict,
      ]),
    )
  }
}
