import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const source = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

/** These mock a module, end esbuild's process, or move the cache from under what modules remember of it. */
const NEED_OWN_MODULES = [
  'tests/agents/select.test.ts',
  'tests/api/stripe-docs.test.ts',
  'tests/hosts/*.test.ts',
  'tests/integration/parts.test.ts',
  'tests/packs/digest.test.ts',
];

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
    projects: [
      // Loading paygym again for each file would take a quarter of the time.
      {
        extends: true,
        test: {
          name: 'shared',
          include: ['tests/**/*.test.ts'],
          exclude: ['tests/interop/**', 'tests/agent-clis/**', ...NEED_OWN_MODULES],
          isolate: false,
        },
      },
      { extends: true, test: { name: 'apart', include: NEED_OWN_MODULES } },
    ],
    unstubEnvs: true,
    // The default leaves a core free, which on two cores is half the machine.
    maxWorkers: '100%',
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
