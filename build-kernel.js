// `npm run kernel`: compiles exact play's kernel into the module that holds it. That module is committed, so that
// no bundler or test runner needs a plugin for it, and a test holds it to its source.
import { Buffer } from 'node:buffer'
import { readFileSync, writeFileSync } from 'node:fs'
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

if (process.argv.includes('--write')) writeFileSync(BINARY, await binaryModule())
