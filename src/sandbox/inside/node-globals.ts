import { CodeError } from '../problem.ts'

type Callback = (...args: unknown[]) => void
export type Uncaught = 'uncaughtException' | 'unhandledRejection'

interface Runtime {
  token?: string
  printError: (text: string) => void
  /** Shows the error as a problem, even if the learner's code goes on to catch it. */
  report: (error: CodeError, fatal: boolean) => void
}

/** Stand-ins for the globals that a server has under Node. Those that can't work in a browser say so when used. */
export function createNodeGlobals({ token, printError, report }: Runtime) {
  function refuse(message: string, fatal = false): never {
    const error = new CodeError(message)
    report(error, fatal)
    throw error
  }

  const partOfNode = <T extends object>(name: string, members: T, advice = '') =>
    new Proxy(members, {
      get(target, key) {
        if (key in target || typeof key === 'symbol') return Reflect.get(target, key) as unknown
        return refuse(`The sandbox is not Node, and has no ${name}.${key}. A downloaded project runs on Node.${advice}`)
      },
    })

  // The sandbox sends no signals and never closes stdin, so only the listeners for uncaught errors are ever called.
  let listeners: { event: string; listener: Callback; once: boolean }[] = []
  const listen = (once: boolean) => (event: string, listener: Callback) => {
    listeners.push({ event, listener, once })
    return process
  }
  const stdin: object = partOfNode('process.stdin', { on: () => stdin, once: () => stdin, resume: () => stdin })
  const process: object = partOfNode('process', {
    env: token === undefined ? {} : { MCP_TOKEN: token },
    argv: ['node', 'start.js'],
    exitCode: undefined,
    on: listen(false),
    once: listen(true),
    off(event: string, listener: Callback) {
      listeners = listeners.filter((each) => each.event !== event || each.listener !== listener)
      return process
    },
    nextTick: (callback: Callback, ...args: unknown[]) => queueMicrotask(() => callback(...args)),
    uptime: () => performance.now() / 1000,
    exit: () => refuse('The server called process.exit.', true),
    stdin,
    stdout: { write: () => refuse('stdout carries the protocol, and other text would break it. Use console.error.') },
    stderr: { write: (text: unknown) => printError(String(text).replace(/\n$/, '')) },
  })

  const globals = {
    process,
    Buffer: partOfNode('Buffer', {}, ' Here, use btoa, atob or TextEncoder.'),
    fetch: async () =>
      refuse("fetch can't work here: the sandbox has no network. Use db or made-up data, or download the project."),
    setTimeout: (callback: Callback, ms?: number, ...args: unknown[]) => asNodeTimer(setTimeout(callback, ms, ...args)),
    setInterval: (callback: Callback, ms?: number, ...args: unknown[]) =>
      asNodeTimer(setInterval(callback, ms, ...args)),
    setImmediate: (callback: Callback, ...args: unknown[]) => asNodeTimer(setTimeout(callback, 0, ...args)),
    clearImmediate: (timer: number) => clearTimeout(timer),
  }

  /** Calls the learner's listeners for an uncaught error. As under Node, the server lives on if there are any. */
  function handleUncaught(event: Uncaught, error: unknown): boolean {
    const called = listeners.filter((each) => each.event === event)
    listeners = listeners.filter((each) => !(each.once && called.includes(each)))
    for (const { listener } of called) listener(error)
    return called.length > 0 || (event === 'unhandledRejection' && handleUncaught('uncaughtException', error))
  }

  return { globals, handleUncaught }
}

/** A browser's timer is a number. Boxed, it can have Node's methods, and `clearTimeout` still takes it. */
function asNodeTimer(id: unknown) {
  const timer: object = Object.assign(Object(id), { ref: () => timer, unref: () => timer })
  return timer
}
