// The process of a stdio server.
import { setTimeout } from 'node:timers/promises'
import spawn from 'cross-spawn'
import { KEY_VARIABLE } from '../live-model.ts'

const GRACE_MS = 1000
const STDERR_KEPT = 4000

export type Child = ReturnType<typeof startChild>

export function startChild([program = '', ...args]: string[]) {
  const { [KEY_VARIABLE]: _key, ...env } = process.env
  // With a process group of its own, a wrapper such as npx can be ended together with all that it started.
  const hasGroup = process.platform !== 'win32'
  const child = spawn(program, args, { env, detached: hasGroup, windowsHide: true })

  let stderr = ''
  child.stderr.setEncoding('utf8').on('data', (text: string) => (stderr = (stderr + text).slice(-STDERR_KEPT)))
  // `exited` reports a server that has stopped reading.
  child.stdin.on('error', () => {})

  /** Resolves with a sentence that says how it ended. */
  const exited = new Promise<string>((resolve) => {
    child.on('error', ({ code }: NodeJS.ErrnoException) => {
      const advice = /\s/.test(program) ? ' No shell reads the command, so leave out the quotes around it.' : ''
      resolve(`The command could not be started (${code === 'ENOENT' ? 'it was not found' : code}).${advice}`)
    })
    child.on('exit', (status, signal) => {
      const done = () => resolve(`The server ${signal ? `was ended by ${signal}` : `exited with status ${status}`}.`)
      // Its last output may still be on its way, but a process that it left behind can hold the pipes open for ever.
      child.on('close', done)
      void setTimeout(GRACE_MS).then(done)
    })
  })

  function kill(signal: NodeJS.Signals) {
    try {
      if (child.pid) process.kill(hasGroup ? -child.pid : child.pid, signal)
    } catch {
      // It has already gone.
    }
  }
  // These also cover a crash, a closed terminal and a repeated Ctrl+C.
  process.once('exit', () => kill('SIGKILL')).once('SIGHUP', () => process.exit(1))
  let signals = 0
  for (const name of ['SIGINT', 'SIGTERM']) process.on(name, () => signals++ > 0 && process.exit(1))

  const exitsInTime = () => Promise.race([exited, setTimeout(GRACE_MS)])
  return {
    stdin: child.stdin,
    stdout: child.stdout,
    stderr: () => stderr,
    exited,
    /** As the specification says: close its input, then SIGTERM. SIGKILL follows when this process exits. */
    async end() {
      child.stdin.end()
      if (await exitsInTime()) return
      kill('SIGTERM')
      if (!(await exitsInTime())) kill('SIGKILL')
    },
  }
}
