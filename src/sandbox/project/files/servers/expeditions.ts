import { serveStdio } from '@modelcontextprotocol/server/stdio'
import { createExpeditionService } from '../../../../servers/expeditions/server.ts'

// Stderr stands in for the outbox. Nothing is sent anywhere.
const print = (entry: object) => console.error(JSON.stringify(entry))
const service = createExpeditionService({ deliver: (report) => print({ outbox: report }) })

serveStdio(() => service.open({ observe: print }))
