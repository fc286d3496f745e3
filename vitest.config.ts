import { defineConfig } from 'vitest/config';

/** Suites that need more than Node, each in its own folder of test/. */
const SUITES = ['browser', 'interop', 'kafka', 'electron', 'package'];

export default defineConfig({
  test: {
    testTimeout: 60_000,
    hookTimeout: 120_000,
    projects: [
      {
        extends: true,
        test: {
          name: 'node',
          include: ['test/**/*.test.ts'],
          exclude: SUITES.map((name) => `test/${name}/**`),
        },
      },
      ...SUITES.map((name) => ({
        extends: true,
        test: { name, include: [`test/${name}/**/*.test.ts`], fileParallelism: false },
      })),
    ],
  },
});
