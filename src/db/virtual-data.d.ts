/** Made at build time by `src/node/data-plugin.ts`. */
declare module 'virtual:data' {
  export const catalog: import('./catalog.ts').Catalog
  export const assets: import('./messages.ts').Assets
}
