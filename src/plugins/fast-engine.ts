// A model on the CPU spends most of its time in one function, the dot product of two rows of 8-bit numbers. wllama's
// build has only llama.cpp's portable version of it, so ours takes its place, and uses WebAssembly's own dot product.
import { createHash } from 'node:crypto'
import loadWabt from 'wabt'

/** Where the body of `ggml_vec_dot_q8_0_q8_0` lies in wllama.wasm 3.13.0. */
const PORTABLE = {
  at: 6_567_643,
  bytes: 547,
  sha256: 'dd050d6641aa8757505540bfb1ba590f38687fd346e6af88321a9d1d567ad95b',
}
/** Where that build keeps `ggml_table_f32_f16`, the value of every 16-bit float. */
export const FLOAT16_TABLE = 2_259_824

const scale = (row: string) =>
  `(f32.load offset=${FLOAT16_TABLE} (i64.shl (i64.load16_u (local.get ${row})) (i64.const 2)))`
const eight = (row: string, at: number) => `(v128.load8x8_s offset=${at} align=1 (local.get ${row}))`
const products = (at: number) => `(i32x4.dot_i16x8_s ${eight('$x', at)} ${eight('$y', at)})`
const lane = (at: number) => `(f32x4.extract_lane ${at} (local.get $sums))`

/** A row is blocks of 34 bytes: a 16-bit scale, then 32 numbers. */
export const DOT_PRODUCT = `
  (func (param $n i32) (param $result i64) (param i64) (param $x i64) (param i64) (param $y i64) (param i64 i32)
    (local $sums v128)
    (if (i32.ge_s (local.get $n) (i32.const 32)) (then (loop $block
      (local.set $sums (f32x4.add (local.get $sums) (f32x4.mul
        (f32x4.splat (f32.mul ${scale('$x')} ${scale('$y')}))
        (f32x4.convert_i32x4_s
          (i32x4.add (i32x4.add ${products(2)} ${products(10)}) (i32x4.add ${products(18)} ${products(26)}))))))
      (local.set $x (i64.add (local.get $x) (i64.const 34)))
      (local.set $y (i64.add (local.get $y) (i64.const 34)))
      (br_if $block (i32.ge_s (local.tee $n (i32.sub (local.get $n) (i32.const 32))) (i32.const 32))))))
    (f32.store (local.get $result) (f32.add (f32.add ${lane(0)} ${lane(1)}) (f32.add ${lane(2)} ${lane(3)}))))`

/** What comes before the body in a module that holds only that function and a memory. */
const HEADER_BYTES = 37
const NOP = 1

export async function assemble(fields: string) {
  return (await loadWabt()).parseWat('', `(module ${fields})`, { memory64: true }).toBinary({}).buffer
}

/** A copy of wllama.wasm with the faster function, padded to the same length so that nothing else moves. */
export async function withFastDotProduct(wasm: Uint8Array) {
  const patched = Buffer.from(wasm)
  const body = patched.subarray(PORTABLE.at, PORTABLE.at + PORTABLE.bytes)
  if (createHash('sha256').update(body).digest('hex') !== PORTABLE.sha256)
    throw new Error('wllama.wasm is not the build that src/plugins/fast-engine.ts was written for.')
  // Both bodies close with the same byte, `end`.
  const fast = (await assemble(`(memory i64 1) ${DOT_PRODUCT}`)).subarray(HEADER_BYTES, -1)
  body.fill(NOP, 0, body.length - 1).set(fast)
  return patched
}
