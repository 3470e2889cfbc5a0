import type { Database } from '../../db/database.ts'

/** Only the type is here. The sandbox and a downloaded project each supply the value. */
export declare const db: Database
