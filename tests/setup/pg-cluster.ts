import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:net'
import { tmpdir } from 'node:os'
import { delimiter, join } from 'node:path'
import { createInterface } from 'node:readline'
import pg from 'pg'

const DEBIAN = '/usr/lib/postgresql'
export const PASSWORD = 'hunter2-of-the-tests'

/** The folder of PostgreSQL's programs, if it is installed. */
export const PG_BIN = [
  ...(existsSync(DEBIAN) ? readdirSync(DEBIAN) : []).sort((a, b) => +b - +a).map((name) => join(DEBIAN, name, 'bin')),
  ...(process.env.PATH ?? '').split(delimiter),
].find((folder) => ['initdb', 'postgres'].every((program) => existsSync(join(folder, program))))

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  const { port } = server.address()
  await once(server.close(), 'close')
  return port
}

/** A PostgreSQL of the test's own, in a temporary folder and on a free port. Every login's password is PASSWORD. */
export async function startCluster() {
  const folder = mkdtempSync(join(tmpdir(), 'mcp-playground-pg-'))
  const [data, passwordFile, port] = [join(folder, 'data'), join(folder, 'password'), await freePort()]
  writeFileSync(passwordFile, PASSWORD, { mode: 0o644 })
  // PostgreSQL refuses to run as root.
  const idOfNobody = (flag) => Number(execFileSync('id', [flag, 'nobody']))
  const user = process.getuid?.() === 0 ? { uid: idOfNobody('-u'), gid: idOfNobody('-g') } : undefined
  if (user) chownSync(folder, user.uid, user.gid)
  const options = { ...user, cwd: folder, env: { PATH: process.env.PATH, LC_ALL: 'C' } }
  const locale = process.platform === 'linux' ? 'C.UTF-8' : 'en_US.UTF-8'
  const init = ['-D', data, '-U', 'postgres', '-A', 'scram-sha-256', '--pwfile', passwordFile, '--no-sync']
  execFileSync(join(PG_BIN, 'initdb'), [...init, '-E', 'UTF8', '--locale', locale], options)

  let server
  async function start() {
    // The time zone and date style are unusual, so that a test notices if they show through.
    const settings = ['unix_socket_directories=', 'fsync=off', 'TimeZone=Asia/Tokyo', 'DateStyle=German']
    const args = ['-D', data, '-h', '127.0.0.1', '-p', `${port}`, ...settings.flatMap((each) => ['-c', each])]
    server = spawn(join(PG_BIN, 'postgres'), args, { ...options, stdio: ['ignore', 'ignore', 'pipe'] })
    await new Promise((resolve, reject) => {
      let last = ''
      createInterface({ input: server.stderr }).on('line', (line) => /ready to accept/.test((last = line)) && resolve())
      server.once('close', () => reject(new Error(`PostgreSQL did not start: ${last}`)))
    })
  }
  const stop = async () => server.kill('SIGINT') && once(server, 'exit')
  process.once('exit', () => server.kill('SIGQUIT'))
  await start()

  const url = (login = 'postgres', database = 'postgres') =>
    `postgres://${login}:${PASSWORD}@127.0.0.1:${port}/${database}`

  /** Runs SQL as the superuser, and gives its rows. */
  async function admin(sql, database?) {
    const client = new pg.Client(url('postgres', database))
    await client.connect()
    return (await client.query(sql).finally(() => client.end())).rows
  }

  return {
    url,
    admin,
    start,
    stop,
    /** Creates a login with these further options of CREATE ROLE, and gives its URL. */
    login: (name, more = '') => admin(`CREATE ROLE ${name} LOGIN PASSWORD '${PASSWORD}' ${more}`).then(() => url(name)),
    remove: () => stop().then(() => rmSync(folder, { recursive: true, force: true })),
  }
}
