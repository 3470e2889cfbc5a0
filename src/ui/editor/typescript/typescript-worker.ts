import { expose, proxy } from 'comlink'
import { createService } from './service.ts'

const start = (...given: Parameters<typeof createService>) => proxy(createService(...given))

export type Start = typeof start

expose(start)
