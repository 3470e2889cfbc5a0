import { sha256 } from '@noble/hashes/sha2.js'
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js'

/** A short fingerprint of any JSON values. */
export const digest = (...values: unknown[]) => bytesToHex(sha256(utf8ToBytes(JSON.stringify(values)))).slice(0, 12)
