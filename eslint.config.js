import { readdirSync } from 'node:fs';
import js from '@eslint/js';
import vue from 'eslint-plugin-vue';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

/** The folders of src/main, top row first. A folder imports only from the rows below its own. */
const LAYERS = [
  ['desktop', 'cli', 'library'],
  ['web'],
  ['workbench'],
  ['labs', 'snapshot', 'record-files'],
  ['world'],
  ['ledger', 'sandbox', 'tools'],
  ['cluster', 'client'],
  ['storage'],
  ['protocol'],
  ['runtime'],
];

const unplaced = readdirSync(`${import.meta.dirname}/src/main`).filter(
  (name) => !name.startsWith('.') && !LAYERS.flat().includes(name),
);
if (unplaced.length > 0) throw new Error(`Give these a row of LAYERS: ${unplaced.join(', ')}.`);

/** These run on an injected runtime, so that a seed replays them exactly. */
const ENGINE = ['labs', 'world', 'ledger', 'sandbox', 'tools', 'cluster', 'client', 'storage', 'protocol'];

const folders = (names, message) => ({ regex: `^(\\.\\./)+(${names.join('|')})/`, message });
const electron = { regex: '^electron$', message: 'Only src/main/desktop and src/preload import Electron.' };
const machine = {
  regex: '^(node:)?(fs|net|timers|perf_hooks|child_process)(/|$)',
  message: 'Take the clock, network and disk from the runtime.',
};
const banImports = (files, patterns) => ({
  files,
  rules: { 'no-restricted-imports': ['error', { patterns }] },
});

const layerRules = LAYERS.flatMap((row, depth) =>
  row.map((folder) => {
    const notBelow = LAYERS.slice(0, depth + 1)
      .flat()
      .filter((name) => name !== folder);
    return banImports(
      [`src/main/${folder}/**`],
      [
        folders([...notBelow, 'renderer', 'preload'], 'A folder imports only from the layers below it.'),
        ...(folder === 'desktop' ? [] : [electron]),
        ...(ENGINE.includes(folder) ? [machine] : []),
      ],
    );
  }),
);

export default defineConfig(
  { ignores: ['out', 'dist', '.cache', '.newer-node'] },
  js.configs.recommended,
  ts.configs.strict,
  vue.configs['flat/recommended-error'],
  { rules: vue.configs['no-layout-rules'].rules },
  {
    languageOptions: { globals: globals.node, parserOptions: { parser: ts.parser } },
    rules: {
      eqeqeq: 'error',
      // A task that happens not to wait is still a task.
      'require-yield': 'off',
      '@typescript-eslint/no-invalid-void-type': 'off',
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
      'vue/no-v-html': 'error',
      'vue/require-default-prop': 'off',
    },
  },
  { files: ['src/renderer/**'], languageOptions: { globals: globals.browser } },
  {
    files: ['src/**/*.ts'],
    ignores: ['src/renderer/**'],
    languageOptions: { parserOptions: { project: './tsconfig.node.json' } },
    rules: {
      '@typescript-eslint/no-floating-promises': 'error',
      '@typescript-eslint/no-misused-promises': 'error',
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
    },
  },
  layerRules,
  banImports(
    ['src/shared/**', 'src/renderer/**'],
    [folders(['main', 'preload'], 'Only the API in src/shared joins the page to the engine.'), electron],
  ),
  banImports(
    ['src/shared/**'],
    [folders(['main', 'preload', 'renderer'], 'src/shared stands alone.'), electron, { regex: '^node:' }],
  ),
  {
    files: ENGINE.map((folder) => `src/main/${folder}/**`),
    rules: {
      'no-restricted-globals': [
        'error',
        ...['setTimeout', 'setInterval', 'setImmediate', 'queueMicrotask', 'performance', 'crypto'].map(
          (name) => ({ name, message: 'Take time and randomness from the runtime.' }),
        ),
      ],
      'no-restricted-properties': [
        'error',
        { object: 'Date', property: 'now', message: 'Use the injected clock.' },
        { object: 'Math', property: 'random', message: 'Use the injected random source.' },
      ],
    },
  },
);
