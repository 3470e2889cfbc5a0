import { defineConfig } from 'vitest/config'
import { V8_FLAGS } from './tests/setup/v8-flags.ts'

export default defineConfig({
  test: {
    include: ['tests/unit/**/*.test.{ts,tsx}'],
    maxWorkers: '100%',
    execArgv: V8_FLAGS,
    // Tests start a real Postgres, which is slow on a busy machine.
    testTimeout: 90_000,
    hookTimeout: 180_000,
    expect: { poll: { timeout: 30_000 } },
  },
})
