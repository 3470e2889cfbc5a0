import type { Database } from '../../db/database.ts'

/** The sandbox supplies it, and so does a downloaded project. */
export declare const db: Database
