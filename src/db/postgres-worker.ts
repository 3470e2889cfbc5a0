import type { Request } from './messages.ts'
import { createSession } from './session.ts'

const answer = createSession()

self.onmessage = async (event: MessageEvent<Request>) => self.postMessage(await answer(event.data))
