import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    include: ['tests/unit/**/*.test.{ts,tsx}'],
    // Tests start a real Postgres, which is slow on a busy machine.
    testTimeout: 90_000,
    hookTimeout: 180_000,
  },
})
