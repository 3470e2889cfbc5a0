import { McpServer } from '@modelcontextprotocol/server'
import { z } from 'zod'
import { logCalls } from '../guards/log-calls.ts'
import { validate } from '../guards/validate.ts'
import { VERSION, type Service } from '../service.ts'
import { digest } from '../toolkit/digest.ts'
import { envelope } from '../toolkit/envelope.ts'
import { reason, text } from '../toolkit/inputs.ts'
import { serveTools } from '../toolkit/serve-tools.ts'
import { answer, defineTool, READS } from '../toolkit/tool.ts'

const SKIES = ['sunny', 'cloudy', 'rainy', 'windy', 'foggy']

const getWeather = defineTool({
  name: 'getWeather',
  title: 'Get the weather',
  description: 'Get a made-up weather reading for a city. It is for demonstrations: no real forecast is consulted.',
  input: z.strictObject({ city: text(64).describe("The city's name."), reason }),
  output: envelope(z.object({ city: z.string(), sky: z.string(), celsius: z.number() })),
  annotations: READS,
  examples: ['Grenoble', 'Madrid', 'Brest'].map((city) => ({ label: city, arguments: { city } })),

  run({ city }) {
    // The name decides the reading, so the same input gives the same output.
    const hash = parseInt(digest(city.toLowerCase().replace(/\s+/g, ' ')), 16)
    const [sky = 'sunny', celsius] = [SKIES[hash % SKIES.length], (hash % 33) - 3]
    return answer({
      data: { city, sky, celsius },
      summary: `Made-up reading: ${sky} and ${celsius} °C in ${city}.`,
      next: [],
      source: 'Made up',
    })
  },
})

/** The smallest useful server: one tool, and no database. */
export const weatherService: Service = {
  open({ observe }) {
    const server = new McpServer({ name: 'weather', title: 'Weather', version: VERSION })
    serveTools(server, { tools: [getWeather], guards: { logCalls: logCalls(observe), validate } })
    return server
  },
}
