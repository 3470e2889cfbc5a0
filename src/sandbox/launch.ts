import type { Listeners, LaunchContext } from './supervise.ts'

const load = (code = '') =>
  Promise.all([
    import('./supervise.ts'),
    import('./workers.ts'),
    code.includes('@modelcontextprotocol/client') ? import('virtual:sandbox-client') : undefined,
  ]).catch((cause: unknown) => {
    throw new Error('The sandbox could not be downloaded. Check the connection, then reload the page.', { cause })
  })

/** Each connection gets a worker of its own, as it would get a process over stdio. */
export const launchInSandbox = (code: string, listeners?: Listeners) => async (context: LaunchContext) => {
  const [{ supervise }, { takeWorker }, client] = await load(code)
  return supervise({ ...(await takeWorker()), ...client }, code, context, listeners)
}

/**
 * Starts a worker early, so that the first launch is quick. A failure is ignored here, because the launch reports it.
 */
export const prepareSandbox = () =>
  void load().then(
    ([, { startSpareWorker }]) => startSpareWorker(),
    () => {},
  )
