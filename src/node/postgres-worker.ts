import { parentPort } from 'node:worker_threads'
import { serve } from '../db/serve.ts'
import { createSession } from '../db/session.ts'

const handle = serve(
  (reply) => parentPort?.postMessage(reply),
  async () => createSession(),
)

parentPort?.on('message', handle)
