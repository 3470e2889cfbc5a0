// A worker thread doesn't inherit the TypeScript loader, so register it again.
import { register } from 'tsx/esm/api'

register({ tsconfig: false })
await import('../../../../db/node-worker.ts')
