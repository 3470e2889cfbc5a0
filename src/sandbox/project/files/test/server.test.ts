// What should hold for any server. Add tests of your own tools here.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { ProtocolError } from '@modelcontextprotocol/client'
import { connect, REVISIONS } from './connect.ts'

type Example = { label: string; arguments: Record<string, unknown> }

for (const revision of REVISIONS)
  await test(`the server, in ${revision}`, async (t) => {
    const client = await connect(revision)
    t.after(() => client.close())
    const { tools } = await client.listTools()

    await t.test('offers a tool, a resource or a prompt', () => {
      const { resources, prompts } = client.getServerCapabilities() ?? {}
      assert.ok(tools.length > 0 || resources || prompts, 'It offers nothing.')
    })

    for (const { name, description, inputSchema, _meta } of tools) {
      await t.test(`${name} has a description`, () => assert.ok(description?.trim(), 'A model chooses tools by it.'))

      if (inputSchema.required?.length)
        await t.test(`${name} refuses a call without its arguments`, async () => {
          const refused = await client.callTool({ name, arguments: {} }).then(
            ({ isError }) => isError,
            (error: unknown) => error instanceof ProtocolError,
          )
          assert.equal(refused, true)
        })

      for (const [at, example] of ((_meta?.['mcp-playground/examples'] ?? []) as Example[]).entries())
        await t.test(`${name} answers its example: ${example.label}`, async () => {
          const { isError, content } = await client.callTool({ name, arguments: example.arguments })
          // The first example must succeed. A later one may show how a wrong argument is refused.
          const [first] = content
          const showsRefusal = at > 0 && first?.type === 'text' && /^(not_found|invalid_arguments):/.test(first.text)
          assert.ok(!isError || showsRefusal, JSON.stringify(content))
        })
    }
  })
