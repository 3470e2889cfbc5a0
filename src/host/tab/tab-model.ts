import { proxy } from 'comlink'
import { ConversationError, type Model } from '../agent/model.ts'
import { messageOf } from '../failure.ts'
import { CONTEXT_TOKENS, readTurn, REPLY_TOKENS, toRequest, type ChatRequest } from './chat.ts'
import type { Completion, Update } from './engine.ts'
import type { ModelWorker } from './start-worker.ts'

/** Every lane and every run uses this seed, so a different reply comes from a different prompt. */
const SEED = 1

const TOO_LONG =
  `The conversation no longer fits in the model’s context of ${CONTEXT_TOKENS.toLocaleString('en')} tokens. ` +
  'Nothing was cut from it. Start a new one, or have the tools return less.'
const RAMBLED = `The reply was cut off at the limit of ${REPLY_TOKENS} tokens, so it is not an answer.`

export type Activity =
  { is: 'reading'; share: number } | { is: 'writing' } | { is: 'idle'; last?: Completion['timings'] }

/** The model in a worker that has loaded it. Lanes share it, and take turns. */
export function createTabModel(worker: ModelWorker, name: string, onActivity: (activity: Activity) => void): Model {
  let queue: Promise<unknown> = Promise.resolve()

  async function complete(request: ChatRequest, { signal, onText }: Parameters<Model['turn']>[1]) {
    signal.throwIfAborted()
    let completion: Completion | undefined
    let over = false
    function onUpdate(update: Update) {
      // Updates have a channel of their own, so one may arrive after the end.
      if (over || signal.aborted) return
      onActivity('text' in update ? { is: 'writing' } : { is: 'reading', share: update.read })
      if ('text' in update) onText(update.text)
    }
    const stop = () => void worker.api.stop()
    signal.addEventListener('abort', stop)
    onActivity({ is: 'reading', share: 0 })
    try {
      return (completion = await worker.unlessEnded(worker.api.complete(request, proxy(onUpdate))))
    } catch (cause) {
      signal.throwIfAborted()
      worker.ended.throwIfAborted()
      if (/context size/i.test(messageOf(cause))) throw new ConversationError(TOO_LONG, { cause })
      // The engine can't be trusted after a failure, so the next run starts a new one.
      worker.close()
      throw new Error(`The model failed, and was unloaded. Run again to reload it. It said: ${messageOf(cause)}`, {
        cause,
      })
    } finally {
      over = true
      signal.removeEventListener('abort', stop)
      onActivity({ is: 'idle', last: completion?.timings })
    }
  }

  return {
    kind: 'tab',
    label: name,
    async turn(context, options) {
      const queuedAt = performance.now()
      let waitedMs = 0
      const done = queue.then(() => {
        waitedMs = performance.now() - queuedAt
        return complete(toRequest(context, SEED), options)
      })
      queue = done.catch(() => {})
      const { text, cutOff, timings } = await unlessAborted(done, options.signal)
      const usage = timings && { input: timings.cache_n + timings.prompt_n, output: timings.predicted_n }
      if (cutOff) throw new ConversationError(usage && usage.output < REPLY_TOKENS ? TOO_LONG : RAMBLED)
      return { ...readTurn(text, context.messages.length), usage, waitedMs }
    },
  }
}

/** Stop doesn't wait for the other lane, nor for the end of the engine's batch. */
function unlessAborted<T>(work: Promise<T>, signal: AbortSignal) {
  return new Promise<T>((resolve, reject) => {
    signal.throwIfAborted()
    const abort = () => reject(signal.reason)
    signal.addEventListener('abort', abort)
    work
      .then(resolve, reject)
      .finally(() => signal.removeEventListener('abort', abort))
      .catch(reject)
  })
}
