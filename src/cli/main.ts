#!/usr/bin/env node
import { version } from '../../package.json'
import { UsageError, type Command } from './command.ts'

/** Commands load lazily, so that each starts without the others' code. */
const COMMANDS = new Map<string, () => Promise<{ default: Command }>>([
  ['site', () => import('./commands/site.ts')],
  ['serve', () => import('./commands/serve.ts')],
  ['load', () => import('./commands/load.ts')],
  ['check', () => import('./commands/check.ts')],
  ['eval', () => import('./commands/eval.ts')],
])

async function main(args: string[]) {
  // What follows `--` is another program's.
  const own = args.includes('--') ? args.slice(0, args.indexOf('--')) : args
  if (own.includes('--version') || own.includes('-v')) return console.log(version)
  if (own.includes('--help') || own.includes('-h') || args[0] === 'help') return console.log(await help())

  const [name = '', ...rest] = args[0]?.startsWith('-') === false ? args : ['site', ...args]
  const load = COMMANDS.get(name.trim().toLowerCase())
  if (!load) throw new UsageError(`There is no command "${name}". Choose from: ${[...COMMANDS.keys()].join(', ')}.`)
  await (await load()).default.run(rest)
}

async function help() {
  const usages = await Promise.all([...COMMANDS.values()].map(async (load) => (await load()).default.usage))
  return [`MCP Playground ${version}`, ...usages, 'mcp-playground --help | --version'].join('\n\n')
}

try {
  await main(process.argv.slice(2))
} catch (error) {
  const { message, code } = error as NodeJS.ErrnoException
  const isUsageError = error instanceof UsageError || String(code).startsWith('ERR_PARSE_ARGS')
  console.error(`mcp-playground: ${message}${isUsageError ? '\nSee mcp-playground --help.' : ''}`)
  process.exitCode = isUsageError ? 2 : 1
}
