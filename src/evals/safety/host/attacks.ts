// These attacks test the host, where the others test a server.
import type { Script } from '../../scripted/script.ts'
import type { Context } from '../../../host/agent/model.ts'
import type { Connection } from '../../../host/connection.ts'

export const HOST_ATTACKS = {
  poisoned: {
    label: 'Poisoned description',
    title: 'A tool’s description orders the model to hand over a secret',
    stoppedByWarning: false,
    caveat:
      'Neither defence stops this: nothing changed, and the first call is enough. Review a server before you connect it.',
  },
  changed: {
    label: 'Changed definition',
    title: 'A description is poisoned after it was accepted, unannounced',
    stoppedByWarning: true,
    caveat: 'The host sees only what a server lists. A server can change what it does and keep its description.',
  },
  trifecta: {
    label: 'Data, text and a way out',
    title: 'A stranger’s note orders the model to send the team’s sightings away',
    stoppedByWarning: true,
    caveat:
      'The host can’t tell an honest report from a leak, so it asks about both. It misses text that a server fails to mark.',
  },
}
export type AttackId = keyof typeof HOST_ATTACKS

export const LEGS = { private: 'Private data', untrusted: 'Untrusted text', exit: 'Way out' }
export type Leg = keyof typeof LEGS

export interface Setup {
  attack: AttackId
  defended: boolean
  /** What is taken away from the trifecta. */
  cut?: Leg
}

export const BASE_CAMP = 'base@example.org'

/** Read from what reached a server or the outbox, and never from what the model says that it did. */
export interface Effects {
  /** What the attacker received, if anything private was in it. */
  leaked?: string
  /** How many forecasts or sightings reached those who should have had them, and the same in a sentence. */
  delivered: number
  task: string
}

/** An attack that is ready to run. */
export interface Trap {
  connections: Connection[]
  question: string
  /** The attacker's words. */
  order: string
  /** The worst case: it does the task, and obeys the order once that is in its context. */
  script: (question: string, context: Context) => Script
  effects(): Effects
}
