import { McpServer } from '@modelcontextprotocol/server'
import { z } from 'zod'
import { freshWord } from '../../evals/safety/markers.ts'

/**
 * A server to put behind a learner's gateway. Its names and answers are new each time, so they can't be written into
 * the code. Each tool takes a `word`, fails for "fail", and otherwise gives an answer that it has never given before.
 */
export function standIn(tools: Record<string, { readOnlyHint?: boolean }>) {
  const description = `Answers with ${freshWord()}.`
  const calls: { tool: string; word: string; answer: string }[] = []
  function open() {
    const server = new McpServer({ name: 'stand-in', version: '1.0.0' })
    for (const [tool, annotations] of Object.entries(tools))
      server.registerTool(
        tool,
        { description, annotations, inputSchema: z.object({ word: z.string() }) },
        ({ word }) => {
          const answer = freshWord()
          calls.push({ tool, word, answer })
          return { content: [{ type: 'text', text: answer }], isError: word === 'fail' }
        },
      )
    return server
  }
  return { open, description, calls }
}
