// What a host runs: `node /path/to/start.js`, from any folder.
import { Console } from 'node:console'
import { register } from 'tsx/esm/api'
import { finishRequests } from './lib/finish-requests.js'

// Stdout belongs to the protocol, and one stray line there would break it.
globalThis.console = new Console(process.stderr)

const finished = finishRequests()

// By default, tsx would read the tsconfig.json of whichever folder the host is in.
register({ tsconfig: false })
await import('./server.ts')

// A host ends a server by closing stdin. Exit once stdout is flushed, or Postgres's thread would keep the process alive.
await finished
setImmediate(() => process.stdout.write('', () => process.exit()))
