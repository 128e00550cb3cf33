import { defineConfig } from 'vitest/config';

// These tests install and run the real agent CLIs, which takes minutes and gigabytes.
// The first test of each CLI includes its install.
export default defineConfig({
  test: {
    include: ['tests/agent-clis/**/*.test.ts'],
    maxWorkers: 2,
    testTimeout: 900_000,
    hookTimeout: 300_000,
  },
});
