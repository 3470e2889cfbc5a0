import { defineConfig } from 'vitest/config'

export default defineConfig({
  // Each test builds the whole product, and one installs its build tools too.
  test: { include: ['tests/package/*.test.ts'], testTimeout: 600_000, hookTimeout: 120_000 },
})
