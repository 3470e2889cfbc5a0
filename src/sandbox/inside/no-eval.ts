import { config } from 'zod'

// This comes before the SDK, whose schemas would have zod try `new Function`.
config({ jitless: true })
