// The bridge as a client in another language meets it. The Python package's tests cover the rest.
import { spawn } from 'node:child_process'
import { createInterface } from 'node:readline'
import { expect, onTestFinished, test } from 'vitest'
import { fileWith } from '../experiments/agents/helpers'
import { scratchStorePath } from '../support/folder'
import { CLI } from '../support/processes'
import { useSettings } from '../support/settings'

function start() {
  const child = spawn(process.execPath, [CLI, 'bridge', '--db', scratchStorePath()])
  onTestFinished(() => void child.stdin.end())
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]()
  return async (request: object | string) => {
    child.stdin.write(`${typeof request === 'string' ? request : JSON.stringify(request)}\r\n`)
    for (;;) {
      const message = JSON.parse((await lines.next()).value)
      if (!('notice' in message)) return message
    }
  }
}

test('a faulty request is answered, and the bridge goes on', async () => {
  const ask = start()
  expect(await ask('hello')).toEqual({
    id: null,
    fault: 'input',
    error: expect.stringMatching(/one JSON object a line/),
  })
  expect((await ask({ id: 1, type: 'helo' })).error).toMatch(/Did you mean "hello"/)
  expect((await ask({ id: 2, type: 'constructor' })).fault).toBe('input')
  expect((await ask({ id: 3, type: 'reset', slots: [0], seeds: [-1] })).error).toMatch(
    /^seeds: Give seeds as whole/,
  )
  expect(await ask({ id: 'a', type: 'hello', protocol: 1 })).toMatchObject({ id: 'a', protocol: 1 })
})

test('what a lens file prints is no reply', async () => {
  const lens = 'export const value = (game) => (console.log("noise"), game.players.map(() => 0))'
  useSettings({ agents: { loud: { lens: fileWith('loud.mjs', lens) } } })
  const ask = start()
  const opened = await ask({
    id: 0,
    type: 'open-text',
    game: 'poison-pill',
    learners: ['Town'],
    others: 'loud',
  })
  expect(opened).toMatchObject({ family: 'commitment', learners: ['Town'] })
  expect(await ask({ id: 1, type: 'reset-text', slot: 0, seed: 0 })).toMatchObject({ id: 1, toMove: 0 })
})
