/** Made at build time by `src/plugins/types.ts`. */
declare module 'virtual:types' {
  const environment: {
    /** Everything that the compiler reads, by path. */
    files: Record<string, string>
    roots: string[]
    options: object
    importable: string[]
    /** Other names for those modules, which are accepted but not offered. */
    aliases: string[]
  }
  export default environment
}
