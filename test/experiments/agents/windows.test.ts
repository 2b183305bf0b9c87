// On a pretended Windows, where a shell script stands for cmd.exe.
import { chmodSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { fileWith } from './helpers'

const HELLO = '{"id": 0, "protocol": 1, "version": "7"}'

test.skipIf(process.platform === 'win32')('a .cmd program is started through the command shell', async () => {
  const shell = fileWith('cmd', `#!/bin/sh\necho "$@" > asked\nread hello\necho '${HELLO}'\n`)
  chmodSync(shell, 0o755)
  const folder = dirname(shell)
  const real = process.platform
  vi.stubEnv('comspec', shell)
  Object.defineProperty(process, 'platform', { value: 'win32' })
  onTestFinished(() => void Object.defineProperty(process, 'platform', { value: real }))
  const { declarationOf, Program } = await import('../../../experiments/agents/program')

  const entry = { command: ['agent.cmd', 'a&b'], folder, timeout: 30 }
  expect(declarationOf('mine', entry).version).toBe('7')
  expect((await new Program('mine', entry).declaration).version).toBe('7')
  expect(readFileSync(join(folder, 'asked'), 'utf8')).toMatch(/\/c .*agent\.cmd.* "a&b"/)
})
