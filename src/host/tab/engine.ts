// Runs llama.cpp through wllama. The library itself comes from storage, so the site's bundles hold none of it.
import type { ChatCompletionChunk, ChatCompletionParams, ResultTimings, Wllama } from '@wllama/wllama'
import { CALL_TAG, CONTEXT_TOKENS, withMarkersAsText, type ChatRequest } from './chat.ts'
import { hasGpu } from './device.ts'
import { readFile, type FileName } from './storage.ts'

/** One for each server that Evals can run on. They share the context, and idle ones give way when it fills. */
const SLOTS = 3

export type Backend = { is: 'gpu' } | { is: 'cpu'; threads: number }
/** The share of the prompt's new tokens that has been read, or all the text so far. */
export type Update = { read: number } | { text: string }

export interface Completion {
  text: string
  cutOff: boolean
  timings?: ResultTimings
}

async function urlOf(site: string, name: FileName, type: string) {
  return URL.createObjectURL(new Blob([await readFile(site, name)], { type }))
}

async function loadOn(site: string, gpu: boolean) {
  const library = await urlOf(site, 'library.js', 'text/javascript')
  const { Wllama } = (await import(/* @vite-ignore */ library)) as typeof import('@wllama/wllama')
  const wllama = new Wllama(
    { default: await urlOf(site, 'engine.wasm', 'application/wasm') },
    { suppressNativeLog: true },
  )
  // Otherwise some browsers would fetch another engine from a CDN.
  wllama.setCompat(null)
  // The engine can stop only between two batches, so they are small on the CPU.
  const batch = gpu ? 256 : 4
  // WebAssembly has no 16-bit floats, so an 8-bit cache is quicker on the CPU, as well as half the size.
  const cache = gpu ? 'f16' : 'q8_0'
  try {
    await wllama.loadModel([await readFile(site, 'weights.gguf')], {
      n_gpu_layers: gpu ? undefined : 0,
      n_threads: navigator.hardwareConcurrency,
      n_ctx: CONTEXT_TOKENS,
      n_batch: batch,
      n_ubatch: batch,
      cache_type_k: cache,
      cache_type_v: cache,
      n_parallel: SLOTS,
      cache_idle_slots: false,
      // Shifting would drop the oldest tokens without a word.
      ctx_shift: false,
      jinja: true,
      skip_chat_parsing: true,
      warmup: false,
    })
    if (!wllama.getLoadedContextInfo().n_ctx) throw new Error('The engine loaded no model.')
  } catch (cause) {
    await wllama.exit()
    throw new Error('The model could not be loaded. Its file is incomplete or of an unknown kind, or memory ran out.', {
      cause,
    })
  }
  const backend: Backend = gpu ? { is: 'gpu' } : { is: 'cpu', threads: wllama.getNumThreads() }
  return { wllama, backend }
}

export async function loadEngine(site: string) {
  const onGpu = (await hasGpu()) ? await loadOn(site, true).catch(() => undefined) : undefined
  const { wllama, backend } = onGpu ?? (await loadOn(site, false))
  const template = wllama.getChatTemplate() ?? ''
  // A template without tools would leave their definitions out of the prompt.
  if (!template.includes(CALL_TAG))
    throw new Error(
      `This model can’t be given tools: its chat template has no ${CALL_TAG}. Choose another, such as Qwen3.`,
    )
  const slotFor = createSlots()
  return {
    backend,
    complete: (request: ChatRequest, onUpdate: (update: Update) => void, signal: AbortSignal) =>
      complete(wllama, { ...withMarkersAsText(request, template), id_slot: slotFor(request) }, onUpdate, signal),
  }
}

/** A slot remembers what it has read. Each set of definitions keeps to its own, so lanes don't overwrite each other's. */
function createSlots() {
  // Least recently used first.
  let slots = Array.from({ length: SLOTS }, (_, id) => ({ id, definitions: '' }))
  return ({ messages: [system], tools }: ChatRequest) => {
    const definitions = JSON.stringify([system, tools])
    const { id } = slots.find((slot) => slot.definitions === definitions) ?? slots[0]!
    slots = [...slots.filter((slot) => slot.id !== id), { id, definitions }]
    return id
  }
}

async function complete(wllama: Wllama, request: object, onUpdate: (update: Update) => void, abortSignal: AbortSignal) {
  const completion: Completion = { text: '', cutOff: false }
  function onData({ choices: [choice], prompt_progress: prompt, timings }: ChatCompletionChunk) {
    if (prompt) onUpdate({ read: (prompt.processed - prompt.cache) / Math.max(1, prompt.total - prompt.cache) })
    if (choice?.delta.content) onUpdate({ text: (completion.text += choice.delta.content) })
    if (choice?.finish_reason === 'length') completion.cutOff = true
    if (timings) completion.timings = timings
  }
  const params = request as ChatCompletionParams
  await wllama.createChatCompletion({ ...params, stream: true, return_progress: true, abortSignal, onData })
  return completion
}
