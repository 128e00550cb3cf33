import { defineConfig } from 'vitest/config';

// These tests install and run the real agent CLIs, which takes minutes and gigabytes.
export default defineConfig({
  test: { include: ['tests/agent-clis/**/*.test.ts'], testTimeout: 300_000, hookTimeout: 900_000 },
});
