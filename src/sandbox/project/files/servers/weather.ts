import { serveStdio } from '@modelcontextprotocol/server/stdio'
import { createWeatherServer } from '../../../../servers/weather/server.ts'

serveStdio(createWeatherServer)
