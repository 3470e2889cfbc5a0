/** One setting for the editor and the downloaded project, so that both find the same faults. */
export const COMPILER_OPTIONS = {
  target: 'es2023',
  lib: ['es2024'],
  module: 'preserve',
  moduleDetection: 'force',
  strict: true,
  allowImportingTsExtensions: true,
  skipLibCheck: true,
  noEmit: true,
}
