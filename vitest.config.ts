import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { defineConfig } from 'vitest/config'

/** No test reads the user's settings, or reaches the endpoint that their environment names. */
const env = {
  PARLEY_SETTINGS: join(tmpdir(), `parley-no-settings-${process.pid}.json`),
  OPENAI_API_KEY: '',
  OPENAI_BASE_URL: '',
}

/** What needs no build, starts no process and plays no large study. */
const QUICK = [
  'test/{engine,renderer}/**/!(*.property|reference-cases).test.ts',
  'test/experiments/{analysis,formats,spec,store}/*.test.ts',
]

/** The tables of experiments/formats/cmaps.ts. */
const assetsInclude = ['**/*.bcmap']

// Timeouts only catch a hang. Speed is measured by the benchmark.
const shared = { env, setupFiles: ['test/support/setup.ts'], testTimeout: 300_000, hookTimeout: 300_000 }

export default defineConfig({
  test: {
    projects: [
      {
        assetsInclude,
        test: {
          name: 'quick',
          ...shared,
          include: QUICK,
          // Loading the modules anew for each file would double the time, so a test must undo what it changes in one.
          isolate: false,
          pool: 'threads',
          maxWorkers: 2,
        },
      },
      {
        assetsInclude,
        test: {
          name: 'slow',
          ...shared,
          include: ['test/**/*.test.ts'],
          exclude: [...QUICK, 'test/{browser,electron,package}/**'],
          sequence: { groupOrder: 1 },
        },
      },
      ...['browser', 'electron', 'package'].map((name) => ({
        test: {
          name,
          ...shared,
          include: [`test/${name}/**/*.test.ts`],
          fileParallelism: false,
          isolate: false,
          expect: { poll: { timeout: 60_000 } },
        },
      })),
    ],
  },
})
