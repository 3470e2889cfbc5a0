import { miss } from '../../expect.ts'
import { defineLesson } from '../../lesson.ts'

export default defineLesson({
  scene: { view: 'build', tool: 'getMonsterByName', args: { name: '{{monster}}' } },
  tasks: [
    {
      label: 'Check it before you pack it: press **Run**, then **Call** one of its tools and get a success.',
      watch({ calls }) {
        const mine = calls.filter(({ server }) => server === 'mine')
        const last = mine.at(-1)
        if (!last) return false
        return (
          mine.some(({ status }) => status === 'ok') ||
          miss(`${last.subject} to succeed`, `an error: ${last.error?.message ?? last.text}`)
        )
      },
    },
    { label: 'Press **Download project**.', watch: ({ downloaded }) => downloaded },
  ],
  hints: [
    'The tools appear beside the editor, or below it, once it runs. If there are none, pick a **Template**.',
    'If the tool asks for a monster’s name, try {{monster}}.',
    '**Download project** is under the editor.',
  ],
  solution: [
    { do: 'run' },
    { do: 'call', server: 'mine', tool: 'getMonsterByName', args: { name: '{{monster}}' } },
    { do: 'download' },
  ],
})
