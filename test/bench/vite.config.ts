import { defineConfig } from 'vite'
import manifest from '../../package.json' with { type: 'json' }

// Bundled as the product is, since a test runner's module wrappers would slow the hot path.
export default defineConfig({
  logLevel: 'warn',
  ssr: { noExternal: true, external: ['playwright-core', ...Object.keys(manifest.dependencies)] },
  build: {
    ssr: true,
    rollupOptions: { input: ['test/bench/run.ts', 'test/bench/waiting-worker.ts'] },
    outDir: 'out/bench',
    target: 'node20',
  },
})
