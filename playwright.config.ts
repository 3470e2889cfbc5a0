import { availableParallelism } from 'node:os'
import { defineConfig } from '@playwright/test'
import { V8_FLAGS } from './tests/setup/v8-flags.ts'

export default defineConfig({
  testDir: 'tests/browser',
  // Finds a browser and serves the build. The workers then read this file again, and see SITE_URL and BROWSER_PATH.
  globalSetup: './tests/setup/global-setup.ts',
  outputDir: `test-results/${process.env.PORT || 'browser'}`,
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  workers: Math.max(2, Math.floor(availableParallelism() / 2)),
  reporter: 'list',
  // Nothing is retried, so a deadline has to outlast a whole suite of evals on a busy machine.
  timeout: 240_000,
  expect: { timeout: 100_000 },
  use: {
    baseURL: process.env.SITE_URL,
    launchOptions: { executablePath: process.env.BROWSER_PATH, args: [`--js-flags=${V8_FLAGS.join(' ')}`] },
    // Or every test would pay for the offline copy.
    serviceWorkers: 'block',
    screenshot: 'only-on-failure',
  },
})
