// Installs a copy of the checkout on a machine that has Node, npm and a shell, and no Python, make or compiler.
import { execFile, execFileSync } from 'node:child_process'
import { cpSync, existsSync, readFileSync, symlinkSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { promisify } from 'node:util'
import { expect, test } from 'vitest'
import { scratchFolder } from '../support/folder'

const run = promisify(execFile)
/** Older Nodes need the SQLite that has to be compiled. */
const node = [process.execPath, process.env.PARLEY_OTHER_NODE].find(
  (path) => path && Number(execFileSync(path, ['-p', 'process.versions.napi'])) >= 10,
)

test.each(['better-sqlite3', 'better-sqlite3-node20'])('the lock file gives npm no script for %s', (name) => {
  const { packages } = JSON.parse(readFileSync('package-lock.json', 'utf8'))
  const { gypfile, hasInstallScript } = packages[`node_modules/${name}`]
  const cure = 'npm has rewritten this entry: put back "gypfile": false, and take out "hasInstallScript"'
  expect({ gypfile, hasInstallScript }, cure).toEqual({ gypfile: false })
})

test.runIf(node && process.platform !== 'win32')('npm ci needs no compiler', async () => {
  const [clone, programs] = [scratchFolder(), scratchFolder()]
  const { stdout: tracked } = await run('git', ['ls-files', '-z'])
  for (const file of tracked.split('\0').filter(existsSync)) cpSync(file, join(clone, file))
  symlinkSync(node!, join(programs, 'node'))
  symlinkSync(join(dirname(node!), 'npm'), join(programs, 'npm'))
  symlinkSync('/bin/sh', join(programs, 'sh'))
  const options = { cwd: clone, env: { ...process.env, PATH: programs } }

  const { stdout } = await run('npm', ['ci', '--prefer-offline', '--foreground-scripts'], options)
  expect(stdout).not.toContain('better-sqlite3')
  const study = ['out/main/cli.js', 'run', 'paper', '--seeds', '2', '--db', 'study.db']
  expect((await run('node', study, options)).stdout).toContain('L1 error')
})
