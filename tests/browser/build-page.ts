import { button } from './explore-page.ts'
import { expect } from './fixtures.ts'

export const editor = (page) => page.getByRole('textbox', { name: 'server.ts' })
export const status = (page) => page.getByRole('region', { name: 'Code' }).getByRole('status').first()
export const problems = (page) => page.getByRole('alert', { name: 'Problems' })

/** A server whose one tool runs the body, which starts on line 7. */
export const serving = (body, name = 'go') => `import { McpServer } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import { db } from './db.ts'
serveStdio(() => {
  const server = new McpServer({ name: 'mine', version: '1' })
  server.registerTool('${name}', {}, async () => {
    const text = String(await (async () => { ${body} })())
    return { content: [{ type: 'text', text }] }
  })
  return server
})`

/** Needs the plain editor, which a touch screen keeps: `test.use({ hasTouch: true })`. */
export async function runCode(page, code) {
  await editor(page).fill(code)
  await button(page, 'Run').click()
}

export async function runAndCall(page, body) {
  await runCode(page, serving(body))
  await expect(status(page)).toHaveText('Running · 1 tool')
  await button(page, 'Call').click()
}
