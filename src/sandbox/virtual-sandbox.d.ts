/** Made by `src/plugins/sandbox.ts`. */
declare module 'virtual:sandbox' {
  export const frameHtml: string
  export const workerScript: string
}

declare module 'virtual:sandbox-client' {
  /** Passes the SDK's client to `__define`, as a compiled file does. */
  export const clientScript: string
}
