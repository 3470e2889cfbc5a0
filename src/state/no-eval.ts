import { config } from 'zod'

// Zod tries `new Function` as soon as the SDK defines a schema, and the page's content security policy forbids that.
config({ jitless: true })
