// What `transportTo` runs: `node start.js weather`.
import { register } from 'tsx/esm/api'

register({ tsconfig: false })
await import(new URL(`./${process.argv[2]}.ts`, import.meta.url).href)

// Stdin ends when the client closes or its process dies. Postgres's thread would keep this one alive.
process.stdin.on('end', () => process.exit())
