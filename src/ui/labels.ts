/**
 * The labels of the controls that lessons mention, by id. The control shows `LABELS.call` and a lesson writes `[[call]]`,
 * so the two always agree.
 */
export const LABELS = {
  run: 'Run',
  stop: 'Stop',
  resetDatabase: 'Reset database',
  restoreData: 'Restore the data',

  // Explore
  call: 'Call',
  caller: 'Caller',
  formMode: 'Form',
  jsonMode: 'JSON',
  naiveServer: 'Naive server',
  burst: 'Burst',
  connection: 'Connection',
  revision: 'MCP revision',
  transport: 'Transport',
  rawFrame: 'Send a raw frame',
  inMemory: 'In-memory',
  streamableHttp: 'Streamable HTTP',

  // Traffic
  traffic: 'Traffic',
  logs: 'Logs',
  request: 'Request',
  response: 'Response',
  framesTab: 'Frames',
  httpTab: 'HTTP',
  insideTab: 'Inside the server',
  diffTab: 'Diff',
  refusedHere: 'Refused here',
  meta: '_meta',
  searchTraffic: 'Search and filter',
  sequenceDiagram: 'Sequence diagram',
  importTraffic: 'Import traffic',
  exportTraffic: 'Export traffic',
  clearTraffic: 'Clear traffic',
  explain: 'Explain',
  toolSource: 'Source of the tool',
  pin: 'Pin',
  diff: 'Diff with another exchange',
  resend: 'Edit and resend',

  // Compare
  step: 'Step',
  resume: 'Resume',
  questions: 'Questions',
  model: 'Model',
  you: 'You',
  inThisTab: 'In this tab',
  systemPrompt: 'System prompt',
  askForCall: 'Ask for this call',
  answer: 'Answer',
  modelContext: 'What the model sees',
  hostCalls: 'Host calls, gets',
  runAll: 'Run all',
  evidence: 'Evidence',
  allow: 'Allow',
  deny: 'Deny',

  // Build
  template: 'Template',
  askAModel: 'Ask a model',
  ask: 'Ask',
  downloadProject: 'Download project',

  // Evals
  safety: 'Safety',
  designReview: 'Design review',
  hostAttacks: 'Host attacks',
  defences: 'Host’s defences',
  cut: 'Cut',
}

/** The tabs of an exchange in Traffic. */
export type ExchangeTab = 'framesTab' | 'httpTab' | 'insideTab' | 'diffTab'
