/** Node's `spawn`, except that on Windows it also finds commands such as `npx`, which are `.cmd` files there. */
declare module 'cross-spawn' {
  export { spawn as default } from 'node:child_process'
}
