import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import js from '@eslint/js'
import prettier from 'eslint-config-prettier'
import { createNodeResolver, importX } from 'eslint-plugin-import-x'
import vue from 'eslint-plugin-vue'
import { defineConfig } from 'eslint/config'
import ts from 'typescript-eslint'

const SOURCE = '{engine,experiments,main,preload,renderer}'

/** A folder imports only from those before it in its list. */
const ORDERS = [
  ['engine', 'experiments', 'main', 'renderer'],
  ['input', 'core', 'games'].map((folder) => `engine/${folder}`),
  ['formats', 'spec', 'store', 'agents', 'run', 'environments', 'analysis', 'studies', 'reports'].map(
    (folder) => `experiments/${folder}`,
  ),
  ['common', 'pages', 'families'].map((folder) => `renderer/${folder}`),
]
const FAMILY_FOLDERS = readdirSync(join(import.meta.dirname, 'engine/games'), { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map(({ name }) => `engine/games/${name}`)

const ZONES = [
  ...ORDERS.flatMap((order) =>
    order.slice(0, -1).map((target, place) => ({
      target,
      from: order.slice(place + 1),
      message: 'See the order of the folders in docs/architecture.md.',
    })),
  ),
  { target: 'renderer/app', from: 'renderer/families', message: 'Families are registered in main.ts.' },
  {
    target: ['engine', 'experiments'],
    from: 'preload',
    message: 'Only the shell and the page know the preload.',
  },
  {
    target: [
      ...['store', 'agents', 'run', 'environments', 'analysis', 'reports'].map(
        (folder) => `experiments/${folder}`,
      ),
      'renderer/app',
      'renderer/common',
      'renderer/pages',
    ],
    from: FAMILY_FOLDERS,
    message: 'This folder knows no family by name.',
  },
  ...FAMILY_FOLDERS.map((target) => ({
    target,
    from: FAMILY_FOLDERS.filter((other) => other !== target),
    message: 'What families share belongs in engine/core.',
  })),
]

const typesOnly = (regex, message) => ({ regex: `^(\\.\\./)+(${regex})`, message, allowTypeImports: true })
const ELECTRON = { regex: '^electron(/|$)', message: 'Only the shell and the preload import Electron.' }
const NO_IO = {
  regex: '^(node:|better-sqlite3|piscina|hono)',
  message: 'This folder is pure: it does no I/O.',
}
const forbid = (files, ...patterns) => ({
  files,
  rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns }] },
})

export default defineConfig(
  { ignores: ['out', 'dist', 'coverage', 'test-results'] },
  js.configs.recommended,
  ts.configs.recommended,
  vue.configs['flat/recommended'],
  {
    // Typed rules take minutes on components, whose types vue-tsc checks.
    files: [`${SOURCE}/**/*.ts`],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { project: './tsconfig.json' } },
  },
  {
    files: [`${SOURCE}/**/*.{ts,vue}`],
    rules: {
      'no-undef': 'off',
      eqeqeq: 'error',
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/consistent-type-imports': ['error', { disallowTypeAnnotations: false }],
    },
  },
  {
    files: ['**/*.vue'],
    languageOptions: {
      parser: (await import('vue-eslint-parser')).default,
      parserOptions: { parser: ts.parser },
    },
    rules: {
      'vue/no-v-html': 'error',
      'vue/no-undef-components': ['error', { ignorePatterns: ['Router'] }],
      'vue/require-default-prop': 'off',
      'vue/v-bind-style': ['error', 'shorthand', { sameNameShorthand: 'always' }],
    },
  },
  { files: ['test/**'], rules: { '@typescript-eslint/no-explicit-any': 'off' } },

  {
    files: [`${SOURCE}/**/*.{ts,vue}`],
    plugins: { 'import-x': importX },
    // To follow imports through components, whichever kind of file they start from.
    languageOptions: { parserOptions: { parser: ts.parser } },
    settings: {
      'import-x/parsers': { 'vue-eslint-parser': ['.vue'] },
      'import-x/extensions': ['.ts', '.vue'],
      'import-x/resolver-next': [createNodeResolver({ extensions: ['.ts', '.json'] })],
    },
    rules: {
      'import-x/no-restricted-paths': ['error', { basePath: import.meta.dirname, zones: ZONES }],
      'import-x/no-cycle': ['error', { ignoreExternal: true, allowUnsafeDynamicCyclicDependency: true }],
    },
  },
  forbid(['engine/**'], NO_IO, ELECTRON),
  {
    files: ['engine/**'],
    rules: {
      'no-restricted-globals': ['error', 'Date', 'performance', 'fetch', 'process', 'setTimeout'],
      'no-restricted-properties': ['error', { object: 'Math', property: 'random' }],
    },
  },
  // Results go through main/cli/output.ts, which notices a full disk.
  { files: ['main/cli/**'], rules: { 'no-console': ['error', { allow: ['error'] }] } },
  { ...forbid(['{experiments,main}/**'], ELECTRON), ignores: ['main/shell/**'] },
  forbid(
    ['experiments/analysis/**'],
    typesOnly(
      '(formats|spec|store|agents|run)/(?!dataset$)',
      'Analysis is pure. Of the store it has only the dataset.',
    ),
    NO_IO,
    ELECTRON,
  ),
  forbid(
    ['renderer/**'],
    typesOnly('main|preload|experiments/(?!analysis/)', 'Of these, the page runs only experiments/analysis.'),
    NO_IO,
    ELECTRON,
  ),
  prettier,
)
