/** For a learner's code. The editor and the downloaded project share these, so that both report the same errors. */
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
