import { createInterface } from 'node:readline'
import { Writable } from 'node:stream'
import { environmentEntry } from '../../experiments/agents/endpoints'
import { saveEndpoint } from '../../experiments/agents/manage'
import { readSettings } from '../../experiments/agents/settings'
import { printRows } from './columns'

export { removeEndpoint as remove } from '../../experiments/agents/manage'

/** From standard input and unechoed, since an argument would stay in the shell's history. */
async function readKey(): Promise<string> {
  const terminal = process.stdin.isTTY
  if (terminal) console.error('Paste the key, and press Enter. It is not shown.')
  const output = new Writable({ write: (_, __, done) => done() })
  const lines = createInterface({ input: process.stdin, output, terminal })
  try {
    for await (const line of lines) return line
    return ''
  } finally {
    lines.close()
  }
}

export async function add(
  name: string,
  url: string,
  {
    key,
    keyVariable,
    concurrency,
    timeout,
    knownAs,
  }: { key?: boolean } & Partial<Record<'keyVariable' | 'concurrency' | 'timeout' | 'knownAs', string>>,
): Promise<void> {
  await saveEndpoint({
    name,
    url,
    keyVariable,
    concurrency,
    timeout,
    knownAs,
    key: key ? await readKey() : undefined,
  })
}

export function list(): Promise<void> {
  const environment = environmentEntry()
  const entries = Object.entries({
    ...readSettings().endpoints,
    ...(environment && { '(environment)': environment }),
  })
  return printRows(
    ['Endpoint', 'Address', 'Key', 'Calls at once'],
    entries.map(([name, { url, keyVariable, keyStored, concurrency }]) => [
      name,
      url,
      keyVariable ?? (keyStored ? 'in the key store' : 'none'),
      String(concurrency),
    ]),
    'There are no endpoints yet. Try "parley endpoints add", or set OPENAI_API_KEY.',
  )
}
