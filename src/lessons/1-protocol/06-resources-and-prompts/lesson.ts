import { defineLesson } from '../../lesson.ts'

export default defineLesson({
  scene: { view: 'explore', server: 'monsters', resource: 'ragmonsters://docs/query-tips' },
  tasks: {
    mimeType: {
      input: 'name',
      answers: ({ exchanges }) => exchanges.map(({ result }) => result?.contents?.[0]?.mimeType),
    },
    prompt: {
      watch: ({ exchanges }) =>
        exchanges.some(({ method, status, args }) => method === 'prompts/get' && status === 'ok' && args.monster),
    },
    role: {
      input: ['assistant', 'system', 'user'],
      answers: ({ exchanges }) => exchanges.map(({ result }) => result?.messages?.[0]?.role),
    },
  },
  solution: [
    { do: 'call', server: 'monsters', resource: 'ragmonsters://docs/query-tips' },
    { do: 'call', prompt: 'prompt://ragmonsters/weakness-analysis', args: { monster: '{{monster}}' } },
  ],
})
