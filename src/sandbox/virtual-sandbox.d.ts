/** Made by `src/plugins/sandbox.ts`. */
declare module 'virtual:sandbox' {
  export const frameHtml: string
  export const workerScript: string
}
