import { config } from 'zod'

// Zod tries `new Function` as soon as the SDK defines a schema, and the content security policies of the page and of
// the sandbox forbid that. So both import this file before the SDK.
config({ jitless: true })
