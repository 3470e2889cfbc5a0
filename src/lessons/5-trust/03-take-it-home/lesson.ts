import { Mismatch } from '../../expect.ts'
import { defineLesson } from '../../lesson.ts'
import { message } from '../../message.ts'

export default defineLesson({
  scene: { view: 'build', tool: 'getMonsterByName', args: { name: '{{monster}}' } },
  tasks: {
    works: {
      watch({ calls }) {
        const mine = calls.filter(({ server }) => server === 'mine')
        const last = mine.at(-1)
        if (!last) return false
        return (
          mine.some(({ status }) => status === 'ok') ||
          new Mismatch(
            message('succeeds', { tool: last.subject }),
            message('an-error', { text: last.error?.message ?? last.text }),
          )
        )
      },
    },
    downloaded: { watch: ({ downloaded }) => downloaded },
  },
  solution: [
    { do: 'run' },
    { do: 'call', server: 'mine', tool: 'getMonsterByName', args: { name: '{{monster}}' } },
    { do: 'download' },
  ],
})
