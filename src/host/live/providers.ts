interface Preset {
  label: string
  baseUrl: string
  needsKey: boolean
}

/** No preset names a model, since providers retire them. `listModels` asks instead. */
export const PROVIDERS = {
  anthropic: { label: 'Anthropic', baseUrl: 'https://api.anthropic.com/v1', needsKey: true },
  openai: { label: 'OpenAI', baseUrl: 'https://api.openai.com/v1', needsKey: true },
  gemini: {
    label: 'Gemini',
    baseUrl: 'https://generativelanguage.googleapis.com/v1beta/openai',
    needsKey: true,
  },
  openrouter: {
    label: 'OpenRouter',
    baseUrl: 'https://openrouter.ai/api/v1',
    needsKey: true,
  },
  ollama: { label: 'Ollama', baseUrl: 'http://localhost:11434/v1', needsKey: false },
  custom: { label: 'Custom endpoint', baseUrl: '', needsKey: false },
} satisfies Record<string, Preset>

export type Provider = keyof typeof PROVIDERS

export interface LiveSettings {
  provider: Provider
  baseUrl: string
  model: string
  apiKey: string
}
