import { defineConfig } from 'vitest/config';

// These tests are slow, or need programs that `npm test` does not: a JDK, podman, Valkey, Harbor and verifiers.
export default defineConfig({
  test: {
    include: ['tests/interop/**/*.test.ts'],
    maxWorkers: '100%',
    testTimeout: 600_000,
    hookTimeout: 600_000,
  },
});
