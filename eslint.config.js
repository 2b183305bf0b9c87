import js from '@eslint/js'
import prettier from 'eslint-config-prettier'
import vue from 'eslint-plugin-vue'
import { defineConfig } from 'eslint/config'
import ts from 'typescript-eslint'

const ROOMS = '{engine,experiments,main,preload,renderer}'

const room = (name, message) => ({ regex: `^(\\.\\./)+(${name})(/|$)`, message })
const ONE_WAY = 'Imports point one way: main → experiments → engine.'
const ELECTRON = { regex: '^electron(/|$)', message: 'Only the shell and the preload import Electron.' }
const NO_IO = { regex: '^(node:|better-sqlite3|piscina|hono)', message: 'This room is pure: it does no I/O.' }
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
    files: [`${ROOMS}/**/*.ts`],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { project: './tsconfig.json' } },
  },
  {
    files: [`${ROOMS}/**/*.{ts,vue}`],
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
    rules: { 'vue/no-v-html': 'error', 'vue/require-default-prop': 'off' },
  },
  { files: ['test/**'], rules: { '@typescript-eslint/no-explicit-any': 'off' } },

  forbid(['engine/**'], room('experiments|main|preload|renderer', ONE_WAY), NO_IO, ELECTRON),
  {
    files: ['engine/**'],
    rules: {
      'no-restricted-globals': ['error', 'Date', 'performance', 'fetch', 'process', 'setTimeout'],
      'no-restricted-properties': ['error', { object: 'Math', property: 'random' }],
    },
  },
  forbid(['experiments/**'], room('main|preload|renderer', ONE_WAY), ELECTRON),
  forbid(
    ['experiments/analysis/**'],
    room('main|preload|renderer|store|sweeps|formats|agents', 'Analysis builds on the engine alone.'),
    NO_IO,
    ELECTRON,
  ),
  forbid(['main/**'], room('renderer', ONE_WAY), ELECTRON),
  forbid(['main/shell/**'], room('renderer', ONE_WAY)),
  forbid(
    ['renderer/**'],
    { ...room('main|preload', "The renderer imports only the API's types."), allowTypeImports: true },
    {
      regex: '^(\\.\\./)+experiments/(?!analysis/)',
      message: 'Of experiments, the renderer imports only analysis.',
    },
    NO_IO,
    ELECTRON,
  ),
  prettier,
)
