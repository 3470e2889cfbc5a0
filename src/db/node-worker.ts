import { parentPort } from 'node:worker_threads'
import { createRequestHandler } from './request-handler.ts'
import { createSession } from './session.ts'

const handle = createRequestHandler(
  (reply) => parentPort?.postMessage(reply),
  async () => createSession(),
)

parentPort?.on('message', handle)
