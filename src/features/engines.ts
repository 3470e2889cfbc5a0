import { createWireLog } from '../host/wire-log.ts'
import { createCallLog } from '../playground/call-log.ts'
import type { Launch, Playground } from '../playground/playground.ts'
import type { Listeners } from '../sandbox/supervise.ts'

/** Runs a learner's code. */
export interface Sandbox {
  launch(code: string, listeners?: Listeners): Launch
  /** Gets ready for a first launch, and runs none of the learner's code. */
  prepare(): void
}

/** Every frame that crossed a transport. */
export const wire = createWireLog()
/** Every line that the page's servers logged. */
export const logs = createCallLog()

// `createApp` sets these two before any action runs.
export let playground: Playground
export let sandbox: Sandbox

export function setEngines(engines: { playground: Playground; sandbox: Sandbox }) {
  playground = engines.playground
  sandbox = engines.sandbox
}
