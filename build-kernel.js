// `npm run kernel`: compiles exact play's kernel and the agents' into the modules that hold them. Those are committed, so
// that no bundler or test runner needs a plugin for them, and tests hold them to their sources.
import { Buffer } from 'node:buffer'
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import process from 'node:process'
import { URL } from 'node:url'
import asc from 'assemblyscript/asc'

const FOLDER = new URL('engine/games/commitment/solvers/ranked/', import.meta.url)
export const BINARY = new URL('binary.ts', FOLDER)

async function compile(options) {
  const { error, stderr, binary } = await asc.compileString(
    readFileSync(new URL('kernel.as', FOLDER), 'utf8'),
    {
      optimizeLevel: 3,
      runtime: 'stub',
      importMemory: true,
      noExportMemory: true,
      maximumMemory: 2 ** 16,
      ...options,
    },
  )
  if (error) throw new Error(stderr.toString())
  return Buffer.from(binary).toString('base64')
}

export async function binaryModule() {
  const alone = await compile({ enable: ['simd'] })
  const shared = await compile({ enable: ['simd', 'threads'], sharedMemory: true })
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
  // The compiler looks for imports that end in .ts, which TypeScript's own tools would take for theirs.
  const sources = new Map(
    readdirSync(AGENTS_FOLDER)
      .filter((name) => name.endsWith('.as'))
      .map((name) => [name.replace(/as$/, 'ts'), readFileSync(new URL(name, AGENTS_FOLDER), 'utf8')]),
  )
  let binary
  const { error, stderr } = await asc.main(
    'index.ts --outFile kernel.wasm -O3 --noAssert --runtime stub --enable simd --use abort='.split(' '),
    {
      readFile: (name) => sources.get(name) ?? null,
      writeFile: (_, content) => void (binary = content),
      listFiles: () => [],
    },
  )
  if (error) throw new Error(stderr.toString())
  return `// Made from the .as files beside it by \`npm run kernel\`.
export const BINARY =
  '${Buffer.from(binary).toString('base64')}'
`
}

if (process.argv.includes('--write')) {
  writeFileSync(BINARY, await binaryModule())
  writeFileSync(AGENTS_BINARY, await agentsBinaryModule())
}
