// Runs tasks through this host. The page and `mcp-playground check` both do so here.
import type { Model } from '../../host/agent/model.ts'
import type { Connection } from '../../host/connection.ts'
import { describeFailure } from '../../host/read-reply.ts'
import type { Listing } from '../../host/request.ts'
import type { WireLog } from '../../host/wire-log.ts'
import { effectOf } from '../review/effect.ts'
import type { Task } from './format.ts'
import { askQuestion } from './question.ts'
import { runTasks, type Runner } from './run.ts'

interface Options extends Pick<Runner, 'allowWrites' | 'signal' | 'onResult'> {
  connection: Connection
  listing: Listing
  wire: WireLog
  model?: Model
}

/** A tool whose own name or description gives it away may write, whatever it is marked as. */
const doubted = (listing: Listing) => ({
  ...listing,
  tools: listing.tools.map((tool) =>
    effectOf(tool).writes ? { ...tool, annotations: { ...tool.annotations, readOnlyHint: false } } : tool,
  ),
})

export function runOnConnection(tasks: Task[], { connection, listing, wire, model, ...others }: Options) {
  const options = { ...others, tools: doubted(listing).tools }
  const list: Connection['list'] = async (again) => doubted(again ? await connection.list(again) : listing)
  const connections = [{ ...connection, list }]
  return runTasks(tasks, {
    ...options,
    async callTool({ name, arguments: args }) {
      const reply = await connection.request({ kind: 'tool', name, args }, { signal: options.signal })
      if ('result' in reply) {
        // An SDK's client throws on a result that is malformed or breaks its own schema, so it fails here too.
        if (reply.warnings?.length) throw new Error(reply.warnings.join(' '))
        return reply.result
      }
      if ('code' in reply) throw Object.assign(new Error(reply.message), { code: reply.code })
      throw new Error(describeFailure(reply))
    },
    ask: model && ((task) => askQuestion(task, { ...options, connections, wire, model })),
  })
}
