import { defineConfig } from 'vitest/config'
import { dataPlugin } from './src/plugins/data.ts'
import { projectPlugin } from './src/plugins/project.ts'
import { sandboxPlugin } from './src/plugins/sandbox.ts'
import { V8_FLAGS } from './tests/setup/v8-flags.ts'

const CLI = 'tests/unit/cli*.test.ts'

export default defineConfig({
  plugins: [dataPlugin(), projectPlugin(), sandboxPlugin()],
  test: {
    projects: [
      { extends: true, test: { name: 'unit', include: ['tests/unit/**/*.test.{ts,tsx}'], exclude: [CLI] } },
      { extends: true, test: { name: 'cli', include: [CLI], globalSetup: 'tests/setup/build-bin.ts' } },
    ],
    globalSetup: 'tests/setup/find-postgres.ts',
    maxWorkers: '100%',
    execArgv: V8_FLAGS,
    // Tests start a real Postgres, which is slow on a busy machine.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    expect: { poll: { timeout: 30_000 } },
  },
})
