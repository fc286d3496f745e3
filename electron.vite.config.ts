import vue from '@vitejs/plugin-vue';
import { defineConfig } from 'electron-vite';

export default defineConfig({
  main: {
    build: {
      // These are many small files, which start sooner as one.
      externalizeDeps: { exclude: ['zod', 'commander'] },
      rolldownOptions: {
        // Every built file lies three folders below the package, as its source does. See web/package.ts.
        input: {
          'cli/main': 'src/main/cli/main.ts',
          'desktop/main': 'src/main/desktop/main.ts',
          'desktop/worker': 'src/main/desktop/worker.ts',
        },
        output: { chunkFileNames: 'chunks/[name]-[hash].js' },
      },
    },
  },
  preload: {
    build: {
      // A sandboxed preload must be one CommonJS file.
      externalizeDeps: false,
      rolldownOptions: {
        input: 'src/preload/index.ts',
        output: { format: 'cjs', entryFileNames: '[name].cjs' },
      },
    },
  },
  renderer: { plugins: [vue()], build: { minify: true, chunkSizeWarningLimit: 2_000 } },
});
