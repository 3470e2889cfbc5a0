import { defineLesson } from '../../lesson.ts'

export default defineLesson({
  scene: { view: 'compare', model: 'scripted', question: 'biome' },
  tasks: [
    {
      label: 'Press **Step** once. Which tool does the model ask for in the **Domain tools** lane?',
      source: 'the name in bold under “Model asks for 1 call”, in the Domain tools lane',
      answers: ({ lanes }) =>
        lanes
          .filter(({ server }) => server === 'monsters')
          .flatMap(({ transcript }) => transcript.steps)
          .flatMap((step) => (step.is === 'turn' ? step.calls.map(({ name }) => name) : [])),
    },
    {
      label: 'Press **Step** again, and the host makes the call. Click **Host calls, gets**: what is the `biome`?',
      source: 'the biome in the result that follows “Host calls, gets”',
      answers: ({ calls }) => calls.map(({ data }) => data?.data?.biome),
    },
    {
      label: 'Press **Resume**, so that the model reads the result and answers.',
      watch: ({ lanes }) => lanes.some(({ transcript }) => transcript.phase.is === 'answered'),
    },
  ],
  hints: [
    '**Step** is beside **Run**, above the lanes. On a phone it is the button with a bar and a triangle.',
    'After one step the lane says “Waiting for the host”. The model has asked, and nothing has been called yet.',
    'The `biome` is near the start of the result. If you pressed **Run** and it went by too fast, **Step** starts it again.',
  ],
  solution: [{ do: 'compare', model: 'scripted', question: 'biome' }],
})
