import { defineConfig } from 'vite'
import manifest from '../../package.json' with { type: 'json' }

// Bundled as the product is, since a test runner's module wrappers would slow the hot path.
export default defineConfig({
  logLevel: 'warn',
  ssr: { noExternal: true, external: ['playwright-core', ...Object.keys(manifest.dependencies)] },
  build: { ssr: 'test/bench/run.ts', outDir: 'out/bench', target: 'node20' },
})
