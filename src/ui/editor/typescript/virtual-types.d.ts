/** Made at build time by `src/plugins/types.ts`. */
declare module 'virtual:types' {
  const environment: {
    /** Everything that the compiler reads, by path. */
    files: Record<string, string>
    roots: string[]
    options: object
    importable: string[]
  }
  export default environment
}
