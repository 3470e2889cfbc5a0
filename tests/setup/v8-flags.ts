/**
 * V8 optimises Postgres's WebAssembly in the background after each start. A test ends before that pays off, and would
 * spend a quarter of its processor time on it. The benchmark runs without these flags.
 */
export const V8_FLAGS = ['--no-wasm-dynamic-tiering', '--no-wasm-tier-up', '--wasm-lazy-validation']
