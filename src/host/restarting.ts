import type { Connection } from './connection.ts'
import { messageOf } from './failure.ts'

/** A connection that outlives its server's process: if that was stopped, the next request starts a new one. */
export async function connectRestarting(connect: () => Promise<Connection>): Promise<Connection> {
  let current = await connect()

  async function restart() {
    await current.close()
    current = await connect()
    await current.list()
  }

  return {
    get info() {
      return current.info
    },
    async list(options) {
      if (current.isStopped?.()) await restart()
      return current.list(options)
    },
    async request(request, options) {
      try {
        if (current.isStopped?.()) await restart()
      } catch (error) {
        return { is: 'failed', message: messageOf(error) }
      }
      return current.request(request, options)
    },
    complete: (...args) => current.complete(...args),
    sendRaw: (text) => current.sendRaw(text),
    close: () => current.close(),
  }
}
