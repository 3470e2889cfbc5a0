/** Made at build time by `src/plugins/data.ts`. */
declare module 'virtual:data' {
  export const catalog: import('./catalog.ts').Catalog
  export const assets: import('../db/messages.ts').Assets
}

/** The whole data set, in the command line's build only. */
declare module 'virtual:dataset' {
  const dataset: import('./monster.ts').Dataset
  export default dataset
}
