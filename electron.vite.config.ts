import { chmodSync, copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { resolve } from 'node:path'
import vue from '@vitejs/plugin-vue'
import { defineConfig } from 'electron-vite'
import { transformWithOxc } from 'vite'

/** The engine loads this only to generate a game, which the page leaves to the API. */
const NEVER_IN_THE_PAGE = [/\/numpy-ts\//, 'crypto']

const LIBRARY = 'main/library/index.ts'

/** The library's signatures stand alone, so its types take no compiler run. */
async function writeLibraryTypes(): Promise<void> {
  const options = { typescript: { declaration: {} } }
  const { declaration } = await transformWithOxc(readFileSync(LIBRARY, 'utf8'), LIBRARY, options)
  mkdirSync('out/types', { recursive: true })
  writeFileSync('out/types/engine.d.ts', declaration!)
}

export default defineConfig({
  main: {
    assetsInclude: ['**/*.bcmap'],
    plugins: [
      // Each build writes the file anew, and npm marks a `bin` as a program only when it links it.
      { name: 'executable-cli', writeBundle: ({ dir }) => chmodSync(`${dir}/cli.js`, 0o755) },
      // experiments/formats/cmaps.ts bundles Adobe's tables, whose licence must go with them.
      {
        name: 'cmaps-licence',
        writeBundle: ({ dir }) =>
          copyFileSync('node_modules/pdfjs-dist/cmaps/LICENSE', `${dir}/cmaps.LICENSE`),
      },
      { name: 'library-types', writeBundle: writeLibraryTypes },
    ],
    build: {
      target: 'node20',
      rollupOptions: {
        input: {
          shell: 'main/shell/index.ts',
          cli: 'main/cli.ts',
          engine: LIBRARY,
          start: 'main/start.ts',
          'query-thread': 'main/api/query-thread.ts',
          'paper-thread': 'main/api/paper-thread.ts',
          'pack-thread': 'experiments/store/packs/thread.ts',
          'solve-thread': 'main/cli/solve-thread.ts',
          watchdog: 'main/bridge/watchdog.ts',
          host: 'experiments/run/host-process.ts',
          worker: 'experiments/run/worker.ts',
          'worker-thread': 'experiments/run/worker-thread.ts',
        },
        // Chunks lie beside the entries, so that any of them finds a worker's script by its own URL.
        output: { chunkFileNames: '[name]-[hash].js' },
      },
    },
  },
  preload: {
    build: {
      externalizeDeps: false,
      // A sandboxed preload must be CommonJS.
      rollupOptions: { input: 'preload/index.ts', output: { format: 'cjs', entryFileNames: '[name].cjs' } },
    },
  },
  renderer: {
    root: 'renderer',
    plugins: [vue()],
    worker: { format: 'es', rollupOptions: { external: NEVER_IN_THE_PAGE } },
    build: {
      // The same page is served to whatever browser the user has.
      target: 'es2023',
      minify: true,
      assetsInlineLimit: 0,
      chunkSizeWarningLimit: 2000,
      outDir: resolve('out/renderer'),
      rollupOptions: { input: resolve('renderer/index.html'), external: NEVER_IN_THE_PAGE },
    },
  },
})
