// A new thread has to be taught TypeScript again.
import { register } from 'tsx/esm/api'

register({ tsconfig: false })
await import('../../../../db/node-worker.ts')
