import { PROVIDERS } from '../../host/live/providers.ts'
import { print, type Command } from '../command.ts'
import { readOptions, SUITES } from '../eval/options.ts'
import { KEY_VARIABLE } from '../live-model.ts'

export default {
  usage: `mcp-playground eval [--suite <name>]... [--seed <number>] [--json] [--provider <name> --model <id> [--base-url <url>]]
  Runs the evals on the built-in servers. Exits with 1 on a regression.
  --suite <name>           ${SUITES.join(', ')}; all of them unless given
  --seed <number>          Draws the subjects of tasks and cases; 1 unless given
  --json                   Prints one JSON report instead of tables
  --provider <name>        A live model for the golden tasks, instead of the script
                           (${Object.keys(PROVIDERS).join(', ')})
  --model <id>             Leave it out to see the provider's list
  --base-url <url>         The provider's usual address unless given
  --record <folder>        Saves the live model's attempts there, and resumes a partial run.
                           --seed then takes a list; 1,2,3 unless given
  --task <ids>             With --record: only these tasks
  --max-tokens <number>    With --record: caps each reply
  --setup <text>           With --record: how the weights were made and run, for readers
  ${KEY_VARIABLE.padEnd(25)}The provider's key. No flag takes it`,

  async run(args) {
    const options = readOptions(args)
    // Imported late, so that --help or a mistyped flag doesn't wait for the clients, servers and Postgres to load.
    if (options.record) return (await import('../eval/record.ts')).record(options.record)
    const { evaluate } = await import('../eval/evaluate.ts')
    const report = await evaluate(options)
    const { showReport } = await import('../eval/tables.ts')
    await print(process.stdout, options.json ? JSON.stringify(report, null, 2) : showReport(report))
    if (report.problem) console.error(`mcp-playground: ${report.problem}`)
    if (!report.ok) process.exitCode = 1
  },
} satisfies Command
