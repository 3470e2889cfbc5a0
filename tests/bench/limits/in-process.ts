import assert from 'node:assert'
import { connectBin, launch } from '../../unit/bin.ts'
import { legacySession } from '../../unit/legacy-session.ts'
import { runCapped } from './capped.ts'

const ANSWER = /\[\["42"\]\]/

export async function overStdio(command: string[], sql: string, refusal: RegExp) {
  const { client, pid, close } = await connectBin(command, {
    server: 'sql',
    transport: 'stdio',
    revision: '2026-07-28',
  })
  const ask = (sql) =>
    client.callTool({ name: 'query', arguments: { sql } }).then(({ content }: any) => content[0].text, String)
  const next = async () => assert.match(await ask('SELECT 6 * 7'), ANSWER)
  try {
    await next()
    return await runCapped([pid!], { provoke: async () => assert.match(await ask(sql), refusal), next })
  } finally {
    await close()
  }
}

/** The flood has ended when another client is answered. The next call is the flooder's own. */
export async function droppedSockets(command: string[]) {
  const server = launch([...command, 'serve', 'sql', '--http', '0'])
  try {
    const url = await server.address()
    const [flooder, other] = [await legacySession(url), await legacySession(url)]
    const ask = async (session) => assert.match(await session.answer('SELECT 6 * 7'), ANSWER)
    await ask(other)
    async function provoke() {
      const sockets = await Promise.all(Array.from({ length: 200 }, () => flooder.query('SELECT pg_sleep(600)')))
      for (const socket of sockets) socket.destroy()
      await ask(other)
    }
    return await runCapped([server.child.pid!], { provoke, next: () => ask(flooder) })
  } finally {
    await server.stop('SIGKILL')
  }
}
