import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const source = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

export default defineConfig({
  resolve: {
    // Suites import paygym by name. Tests must give them the same copy that the tests themselves import.
    alias: [
      { find: /^paygym$/, replacement: source('src/index.ts') },
      { find: /^paygym\/gateways$/, replacement: source('src/gateways/index.ts') },
      { find: /^#internal$/, replacement: source('src/internal.ts') },
    ],
  },
  test: {
    include: ['tests/**/*.test.ts'],
    exclude: ['tests/interop/**', 'tests/agent-clis/**'],
    // The default leaves a core free, which on two cores is half the machine.
    maxWorkers: '100%',
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
