import { defineConfig } from 'vitest/config'
import { dataPlugin } from './src/plugins/data.ts'
import { projectPlugin } from './src/plugins/project.ts'

export default defineConfig({
  plugins: [dataPlugin(), projectPlugin()],
  test: {
    include: ['tests/unit/**/*.test.{ts,tsx}'],
    // Tests start a real Postgres, which is slow on a busy machine.
    testTimeout: 90_000,
    hookTimeout: 180_000,
  },
})
