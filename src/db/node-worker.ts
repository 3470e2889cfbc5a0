import { parentPort } from 'node:worker_threads'
import { serve } from './serve.ts'
import { createSession } from './session.ts'

const handle = serve(
  (reply) => parentPort?.postMessage(reply),
  async () => createSession(),
)

parentPort?.on('message', handle)
