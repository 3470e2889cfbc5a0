import { startChild } from '../check/child.ts'
import { readOptions, TIMEOUT_SECONDS } from '../check/options.ts'
import { interrupted, print, type Command } from '../command.ts'
import { KEY_VARIABLE } from '../live-model.ts'

export default {
  usage: `mcp-playground check [--tasks <file>] [--allow-writes] [--json] (--url <url> | -- <command> [<argument>]...)
  Reviews the design of any server, and runs your tasks on it. Exits with 1 on an error or a failed task.
  --url <url>              A Streamable HTTP server
  -- <command>             A stdio server, started without a shell
  --tasks <file>           A task file. Without it, no tool is called
  --allow-writes           Lets tasks call tools that may write
  --timeout <seconds>      For the server to start, and for each request; ${TIMEOUT_SECONDS} unless given
  --json                   Prints one JSON report
  --provider, --model, --base-url, ${KEY_VARIABLE}
                           As for eval. Without a model, questions are skipped
  MCP_TOKEN                The bearer token for --url`,

  async run(args) {
    const options = await readOptions(args)
    const controller = new AbortController()
    void interrupted().then(() => controller.abort())
    // The server starts while the client's code loads.
    const server = options.url ?? startChild(options.command)
    try {
      const { check } = await import('../check/check.ts')
      const { showJson, showProblem, showReport } = await import('../check/show.ts')
      const report = await check(server, options, controller.signal)
      process.exitCode = report.ok ? 0 : 1
      await print(process.stdout, options.json ? showJson(report) : showReport(report))
      await print(process.stderr, showProblem(report))
    } finally {
      if (typeof server !== 'string') await server.end()
    }
    // A server that never answered may still hold a socket or a pipe open.
    process.exit()
  },
} satisfies Command
