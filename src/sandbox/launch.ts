import type { Listeners, World } from './supervise.ts'

const load = () =>
  Promise.all([import('./supervise.ts'), import('./workers.ts')]).catch((cause: unknown) => {
    throw new Error('The sandbox could not be downloaded. Check the connection, then reload the page.', { cause })
  })

/** Each connection gets a worker of its own, as it would get a process over stdio. */
export const launchInSandbox = (code: string, listeners?: Listeners) => async (world: World) => {
  const [{ supervise }, { takeWorker }] = await load()
  return supervise(await takeWorker(), code, world, listeners)
}

/** Makes the first launch as quick as later ones. It runs none of the learner's code, and a launch reports its failure. */
export const prepareSandbox = () =>
  void load().then(
    ([, { keepSpare }]) => keepSpare(),
    () => {},
  )
