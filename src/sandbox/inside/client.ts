// Bundled apart from the worker, so that only code which imports the client waits for it.
export * from '@modelcontextprotocol/client'
