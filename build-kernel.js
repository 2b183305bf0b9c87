// `npm run kernel`: compiles exact play's kernel and the agents' into the modules that hold them. Those are committed, so
// that no bundler or test runner needs a plugin for them, and tests hold them to their sources.
import { Buffer } from 'node:buffer'
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import process from 'node:process'
import { URL } from 'node:url'
import asc from 'assemblyscript/asc'

const FOLDER = new URL('engine/games/commitment/solvers/ranked/', import.meta.url)
export const BINARY = new URL('binary.ts', FOLDER)

/** Gives the module in base 64. `command` names the entry by the ending .ts. */
async function compile(folder, command) {
  // The compiler looks for imports that end in .ts, which TypeScript's own tools would take for theirs.
  const sources = new Map(
    readdirSync(folder)
      .filter((name) => name.endsWith('.as'))
      .map((name) => [name.replace(/as$/, 'ts'), readFileSync(new URL(name, folder), 'utf8')]),
  )
  let binary
  const { error, stderr } = await asc.main(
    `${command} --outFile kernel.wasm -O3 --runtime stub --enable simd`.split(' '),
    {
      readFile: (name) => sources.get(name) ?? null,
      writeFile: (_, content) => void (binary = content),
      listFiles: () => [],
    },
  )
  if (error) throw new Error(stderr.toString())
  return Buffer.from(binary).toString('base64')
}

export async function binaryModule() {
  const command = `kernel.ts --importMemory --noExportMemory --maximumMemory ${2 ** 16}`
  const alone = await compile(FOLDER, command)
  const shared = await compile(FOLDER, `${command} --enable threads --sharedMemory`)
  return `// Made from kernel.as by \`npm run kernel\`. A module must say whether its memory is shared, so there are two.
export const BINARIES = {
  alone:
    '${alone}',
  shared:
    '${shared}',
}
`
}

const AGENTS_FOLDER = new URL('engine/games/commitment/agents/kernel/', import.meta.url)
export const AGENTS_BINARY = new URL('binary.ts', AGENTS_FOLDER)

export async function agentsBinaryModule() {
  const binary = await compile(AGENTS_FOLDER, 'index.ts --noAssert --use abort=')
  return `// Made from the .as files beside it by \`npm run kernel\`.
export const BINARY =
  '${binary}'
`
}

if (process.argv.includes('--write')) {
  writeFileSync(BINARY, await binaryModule())
  writeFileSync(AGENTS_BINARY, await agentsBinaryModule())
}
