export const FIRST_SEED = 1
const LAST_SEED = 999_999_999

/** Throws an error whose message can be shown to the user. */
export function readSeed(typed: string) {
  if (/^\d+$/.test(typed.trim()) && Number(typed) <= LAST_SEED) return Number(typed)
  throw new Error(`The seed must be a whole number from 0 to ${LAST_SEED}, not “${typed.slice(0, 40)}”.`)
}
