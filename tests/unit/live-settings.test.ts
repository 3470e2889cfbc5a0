import { expect, test } from 'vitest'
import { checkSettings } from '../../src/host/live/settings.ts'

const clean = { provider: 'openai', baseUrl: 'https://models.example/v1', model: 'small', apiKey: 'sk-secret' }
const check = (change) => checkSettings({ ...clean, ...change })

test.each([
  { baseUrl: ' HTTPS://Models.example/v1/ \r\n' },
  { baseUrl: 'https://models.example/v1/chat/completions/' },
  { baseUrl: 'https://models.example/v1/messages' },
  { baseUrl: 'https://models.example' },
  { apiKey: '\uFEFF Bearer  sk-secret\n' },
  { apiKey: '"sk-secret"' },
  { provider: ' OpenAI', model: ' small ' },
])('%j is the same as the clean form', (change) => expect(check(change)).toEqual(clean))

test.each([
  [{ provider: 'constructor' }, /one of: anthropic/],
  [{ baseUrl: 'localhost:11434' }, /starts with https/],
  [{ baseUrl: 'sk-secret' }, /starts with https/],
  [{ baseUrl: 'https://models.example/v1?key=sk-secret' }, /its own setting/],
  [{ baseUrl: 'http://models.example/v1' }, /plain http/],
  [{ baseUrl: 'http://127.0.0.1.models.example/v1' }, /plain http/],
  [{ model: ' ' }, /Name the model/],
  [{ apiKey: 'Bearer ' }, /needs an API key/],
  [{ apiKey: 'sk-secret…' }, /Copy it again/],
])('%j is refused without quoting the key', (change, message) => {
  expect(() => check(change)).toThrow(message)
  expect(() => check(change)).not.toThrow(/sk-secret/)
})

test.each([
  { baseUrl: 'http://localhost:8080/v1' },
  { baseUrl: 'http://[::1]:8080/v1' },
  { baseUrl: 'http://models.example/v1', provider: 'ollama', apiKey: '' },
])('plain http is allowed for %j', (change) => expect(check(change).baseUrl).toBe(change.baseUrl))
