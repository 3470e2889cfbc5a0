import { defineLesson } from '../../lesson.ts'

export default defineLesson({
  scene: { view: 'explore', server: 'monsters', tool: 'getMonsterByName', args: { name: '{{monster}}' } },
  tasks: {
    blockType: {
      input: ['audio', 'image', 'resource', 'text'],
      answers: ({ calls }) => calls.map(({ result }) => result?.content?.[0]?.type),
    },
    toolError: {
      watch: ({ calls }) => calls.some(({ status }) => status === 'tool-error'),
    },
    errorCode: {
      input: 'number',
      answers: ({ calls }) => calls.map(({ error }) => error?.code),
    },
  },
  solution: [
    { do: 'call', server: 'monsters', tool: 'getMonsterByName', args: { name: '{{monster}}' } },
    { do: 'call', tool: 'getMonsterByName', args: { name: '{{monster}}x' } },
    { do: 'call', tool: 'noSuchTool', args: {} },
  ],
})
