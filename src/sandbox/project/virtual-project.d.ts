/** Made at build time by `src/plugins/project.ts`. */
declare module 'virtual:project' {
  const files: Record<string, string>
  export default files
}
