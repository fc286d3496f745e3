import vue from '@vitejs/plugin-vue';
import { defineConfig } from 'electron-vite';

const license = { fileName: 'bundled-licenses.md' };

export default defineConfig({
  main: {
    // Otherwise ws would take the bundler's stand-in for its optional addon to be the addon.
    define: { 'process.env.WS_NO_BUFFER_UTIL': 'true', 'process.env.WS_NO_UTF_8_VALIDATE': 'true' },
    build: {
      // Only `dependencies` stay outside: the packages that load native code or WebAssembly from their own folders.
      license,
      rolldownOptions: {
        // Every built file lies three folders below the package, as its source does. See web/package.ts.
        input: {
          'cli/main': 'src/main/cli/main.ts',
          'desktop/main': 'src/main/desktop/main.ts',
          'desktop/worker': 'src/main/desktop/worker.ts',
          'library/start-cluster': 'src/main/library/start-cluster.ts',
          'library/host': 'src/main/library/host.ts',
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
  renderer: { plugins: [vue()], build: { license, minify: true, chunkSizeWarningLimit: 2_000 } },
});
