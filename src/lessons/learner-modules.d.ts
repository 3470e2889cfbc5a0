// A lesson's code imports these as files beside it, which they are in the sandbox and in a downloaded project.
declare module '*/db.ts' {
  export * from 'learner/db.ts'
}
declare module '*/guards.ts' {
  export * from 'learner/guards.ts'
}
declare module '*/servers.ts' {
  export * from 'learner/servers.ts'
}
