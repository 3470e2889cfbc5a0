/** Made by `src/node/sandbox-plugin.ts`. */
declare module 'virtual:sandbox' {
  export const frameHtml: string
  export const workerScript: string
}
