import { parentPort } from 'node:worker_threads'
import type { Request } from '../db/messages.ts'
import { createSession } from '../db/session.ts'

const answer = createSession()

parentPort?.on('message', (request: Request) => void answer(request).then((reply) => parentPort?.postMessage(reply)))
