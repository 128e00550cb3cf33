import { defineConfig } from 'vitest/config';

// These tests need a JDK and Maven, which `npm test` does not.
export default defineConfig({
  test: { include: ['tests/interop/**/*.test.ts'], testTimeout: 600_000 },
});
