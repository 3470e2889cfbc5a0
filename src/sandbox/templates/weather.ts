import { McpServer } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import { z } from 'zod'

serveStdio(() => {
  const server = new McpServer({ name: 'my-server', version: '1.0.0' })

  server.registerTool(
    'getWeather',
    {
      description: 'Get a made-up weather reading for a city.',
      inputSchema: z.strictObject({
        city: z.string().min(1).max(64).describe("The city's name."),
      }),
      annotations: { readOnlyHint: true, openWorldHint: false },
    },
    ({ city }) => {
      console.log('Asked about', city)
      const text = `Made-up reading: ${10 + city.length} °C in ${city}.`
      return { content: [{ type: 'text', text }] }
    },
  )

  return server
})
