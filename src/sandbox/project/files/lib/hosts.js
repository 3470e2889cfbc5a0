// Prints each host's configuration with full paths, since a desktop app knows neither this folder nor your PATH.
import { fileURLToPath } from 'node:url'

const start = fileURLToPath(new URL('../start.js', import.meta.url))
const server = { command: process.execPath, args: [start], env: { MCP_TOKEN: 'demo-editor' } }

const json = (value) => JSON.stringify(value, null, 2)
const quote = (path) => (process.platform === 'win32' ? `"${path}"` : `'${path.replaceAll("'", `'\\''`)}'`)

console.log(`Claude Desktop (claude_desktop_config.json) and Cursor (~/.cursor/mcp.json):

${json({ mcpServers: { 'my-server': server } })}

Claude Code:

claude mcp add --env MCP_TOKEN=demo-editor --transport stdio my-server -- ${quote(process.execPath)} ${quote(start)}

VS Code (.vscode/mcp.json):

${json({ servers: { 'my-server': { type: 'stdio', ...server } } })}`)
