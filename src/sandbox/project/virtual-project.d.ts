/** Made at build time by `src/node/project-plugin.ts`. */
declare module 'virtual:project' {
  const files: Record<string, string>
  export default files
}
