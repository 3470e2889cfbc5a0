// The smallest useful server: one tool, no database, and nothing but the SDK and zod.
import { McpServer } from '@modelcontextprotocol/server'
import { z } from 'zod'

const SKIES = ['sunny', 'cloudy', 'rainy', 'windy', 'foggy']
const CITY = 'must be text of 1 to 64 characters'

/** The name decides the reading, so the same input gives the same output. */
export function weatherIn(city: string) {
  const bytes = new TextEncoder().encode(city.toLowerCase().replace(/\s+/g, ' '))
  const hash = bytes.reduce((sum, byte) => (sum * 31 + byte) % 9973, 0)
  return { city, sky: SKIES[hash % SKIES.length], celsius: (hash % 33) - 3 }
}

export function createWeatherServer() {
  const server = new McpServer(
    { name: 'weather', title: 'Weather', version: '1.0.0' },
    { capabilities: { tools: { listChanged: false } } },
  )

  server.registerTool(
    'getWeather',
    {
      title: 'Get the weather',
      description: 'Get a made-up weather reading for a city. It is for demonstrations: no real forecast is consulted.',
      inputSchema: z.strictObject({
        city: z.string(CITY).trim().min(1, CITY).max(64, CITY).describe("The city's name."),
        reason: z.string().max(200).optional().describe('Why you are calling. Only logged.'),
      }),
      outputSchema: z.object({
        data: z.object({ city: z.string(), sky: z.string(), celsius: z.number() }),
        summary: z.string(),
        source: z.string(),
      }),
      annotations: { readOnlyHint: true, idempotentHint: true, openWorldHint: false },
      // Hosts show `_meta` to no model, so examples cost no tokens.
      _meta: {
        'mcp-playground/examples': ['Grenoble', 'Madrid', 'Brest'].map((city) => ({
          label: city,
          arguments: { city },
        })),
      },
    },
    ({ city }) => {
      const data = weatherIn(city)
      const result = {
        data,
        summary: `Made-up reading: ${data.sky} and ${data.celsius} °C in ${city}.`,
        source: 'Made up',
      }
      return { content: [{ type: 'text', text: JSON.stringify(result) }], structuredContent: result }
    },
  )
  return server
}
