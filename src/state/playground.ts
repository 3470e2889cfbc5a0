import { catalog } from 'virtual:data'
import { createPlayground } from '../playground/playground.ts'
import { db } from './postgres.ts'

export const playground = createPlayground({ db, catalog })

/** Also the way to retry a failed start. Resolves with whether it worked: the Postgres status says why not. */
export const resetDatabase = () =>
  playground.reset().then(
    () => true,
    () => false,
  )
