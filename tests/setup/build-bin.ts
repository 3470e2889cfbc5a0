import { buildBin } from '../unit/bin.ts'

/** Builds the bin once for all tests of the command line, which get it from `copyBin`. */
export default async function setup({ provide }) {
  const bin = await buildBin()
  provide('bin', bin.folder)
  return bin.remove
}

declare module 'vitest' {
  interface ProvidedContext {
    bin: string
  }
}
