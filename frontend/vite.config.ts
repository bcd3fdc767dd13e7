import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';
import { ocrFiles } from './ocr-files.ts';

/** Writes a .gz beside each larger file, which the backend serves as it is. */
const precompress: Plugin = {
  name: 'precompress',
  writeBundle({ dir = 'dist' }, bundle) {
    for (const name of Object.keys(bundle).filter((file) => /\.(js|css|wasm|traineddata)$/.test(file))) {
      writeFileSync(join(dir, `${name}.gz`), gzipSync(readFileSync(join(dir, name))));
    }
  },
};

/** For coverage. A minifier would merge and rewrite branches. */
const MAPPED = process.env.AINVENTORY_SOURCE_MAPS === '1' && {
  sourcemap: true,
  minify: false,
  chunkSizeWarningLimit: 5000,
};

export default defineConfig({
  build: {
    reportCompressedSize: false,
    chunkSizeWarningLimit: 700,
    // Making a schema has no side effect, so those that only the server uses can be left out.
    rolldownOptions: { treeshake: { manualPureFunctions: ['z'] } },
    ...MAPPED,
  },
  // Dexie's default build is for ES5, and is larger and slower.
  resolve: { alias: [{ find: /^dexie$/, replacement: 'dexie/dist/modern/dexie.mjs' }] },
  worker: { format: 'es' },
  plugins: [
    react(),
    ocrFiles(),
    precompress,
    VitePWA({
      registerType: 'prompt',
      injectRegister: false,
      manifest: {
        name: 'aInventory',
        short_name: 'aInventory',
        description: 'Scan, count and find stock, also offline',
        theme_color: '#0b6b5f',
        background_color: '#f4f6f5',
        icons: [192, 512].map((size) => ({
          src: `/icon-${size}.png`,
          sizes: `${size}x${size}`,
          type: 'image/png',
          purpose: 'any maskable',
        })),
      },
      workbox: {
        globPatterns: ['**/*.{html,js,css,wasm,svg,traineddata}'],
        maximumFileSizeToCacheInBytes: 8 * 1024 ** 2,
        navigateFallbackDenylist: [/^\/api\//, /^\/health$/],
        clientsClaim: true,
        inlineWorkboxRuntime: true,
      },
    }),
  ],
});
