/** Made at build time by `src/plugins/project.ts`. */
declare module 'virtual:project' {
  const kit: import('./kit.ts').Kit
  export default kit
}
