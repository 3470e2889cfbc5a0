/** How this host introduces itself to a server. */
export const HOST = { name: 'mcp-playground', version: '1.0.0' }
export const CAPABILITIES = { elicitation: { form: {} } }
