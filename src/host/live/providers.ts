interface Preset {
  label: string
  baseUrl: string
  /** Only a suggestion: providers rename and retire their models. */
  model: string
  needsKey: boolean
}

export const PROVIDERS = {
  anthropic: { label: 'Anthropic', baseUrl: 'https://api.anthropic.com/v1', model: 'claude-haiku-4-5', needsKey: true },
  openai: { label: 'OpenAI', baseUrl: 'https://api.openai.com/v1', model: 'gpt-5-mini', needsKey: true },
  gemini: {
    label: 'Gemini',
    baseUrl: 'https://generativelanguage.googleapis.com/v1beta/openai',
    model: 'gemini-3.5-flash',
    needsKey: true,
  },
  openrouter: {
    label: 'OpenRouter',
    baseUrl: 'https://openrouter.ai/api/v1',
    model: 'anthropic/claude-haiku-4.5',
    needsKey: true,
  },
  ollama: { label: 'Ollama', baseUrl: 'http://localhost:11434/v1', model: 'qwen3', needsKey: false },
  custom: { label: 'Custom endpoint', baseUrl: '', model: '', needsKey: false },
} satisfies Record<string, Preset>

export type Provider = keyof typeof PROVIDERS

export interface LiveSettings {
  provider: Provider
  baseUrl: string
  model: string
  apiKey: string
}
