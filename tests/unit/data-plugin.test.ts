import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { resolveConfig } from 'vite'
import { expect, onTestFinished, test, vi } from 'vitest'
import { dataPlugin } from '../../src/plugins/data.ts'

test('a malformed file stops a build before it begins, with its name and no stack', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'bestiary-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  writeFileSync(join(folder, 'broken.md'), '# Broken')
  vi.stubEnv('DATASET', folder)
  const error = await resolveConfig({ configFile: false, plugins: [dataPlugin()] }, 'build').catch((error) => error)
  expect(error.stack).toContain('broken.md')
  expect(error.stack).not.toMatch(/^\s+at /m)
})
