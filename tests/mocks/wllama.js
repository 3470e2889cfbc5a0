// Stands in for the wllama library, so that tests need no weights. The question chooses what it "writes".
const call = (name, args) => `<tool_call>\n${JSON.stringify({ name, arguments: args })}\n</tool_call>`

export class Wllama {
  setCompat() {}
  async exit() {}
  async loadModel([weights]) {
    this.weights = await weights.text()
  }
  getLoadedContextInfo = () => ({ n_ctx: 8192 })
  getChatTemplate = () => this.weights
  getNumThreads = () => (crossOriginIsolated ? 8 : 1)

  async createChatCompletion({ messages, tools, id_slot, abortSignal, onData }) {
    const question = messages.findLast(({ role }) => role === 'user').content
    const write = (content, finish_reason) => onData({ choices: [{ delta: { content }, finish_reason }] })
    if (question === 'Overflow')
      throw new Error('request (9000 tokens) exceeds the available context size (8192 tokens)')
    if (question === 'Hang') {
      write('Still writing')
      await new Promise((_, reject) => (abortSignal.onabort = () => reject(new Error('Operation aborted'))))
    }
    const last = messages.at(-1)
    if (last.role === 'user') write(call(tools[0].function.name, { invented: true }), 'stop')
    else write(`In slot ${id_slot}, I got: ${last.content.slice(0, 40)}`, 'stop')
    onData({ choices: [], timings: { cache_n: 100, prompt_n: 10, predicted_n: 5 } })
  }
}
