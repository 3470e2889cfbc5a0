// What a host runs: `node /path/to/start.js`, from any folder.
import { Console } from 'node:console'
import { register } from 'tsx/esm/api'

// Stdout belongs to the protocol, and one stray line there would break it.
globalThis.console = new Console(process.stderr)

// A host ends a server by closing stdin. Exit then, or Postgres's thread would keep the process alive.
process.stdin.on('end', () => process.exit())

// By default, tsx would read the tsconfig.json of whichever folder the host is in.
register({ tsconfig: false })
await import('./server.ts')
