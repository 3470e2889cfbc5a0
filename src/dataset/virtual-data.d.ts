/** Made at build time by `src/plugins/data.ts`. */
declare module 'virtual:data' {
  export const catalog: import('./catalog.ts').Catalog
  export const assets: import('../db/messages.ts').Assets
}
