import { readFileSync } from 'node:fs'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import { createMonsterService } from '../../../../servers/monsters/server.ts'
import { db } from '../db.ts'

const catalog = JSON.parse(readFileSync(new URL('./catalog.json', import.meta.url), 'utf8'))
const service = createMonsterService({ db, catalog })
const observe = (entry: object) => console.error(JSON.stringify(entry))

serveStdio(() => service.open({ token: process.env.MCP_TOKEN, observe }))
