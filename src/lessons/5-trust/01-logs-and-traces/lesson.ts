import { defineLesson } from '../../lesson.ts'

const sightings = { server: 'monsters', caller: 'demo-viewer', tool: 'listSightings', args: { limit: 3 } } as const

export default defineLesson({
  scene: { view: 'explore', ...sightings },
  tasks: {
    reason: {
      watch: ({ calls }) => calls.some(({ log }) => log?.reason?.trim()),
    },
    rows: {
      input: 'number',
      answers: ({ calls }) => calls.flatMap(({ log }) => log?.spans ?? []).map(({ rows }) => rows),
    },
    guard: {
      input: 'name',
      // A refusal passes through every guard on its way out, so the innermost one made it.
      answers: ({ calls }) => calls.map(({ log }) => log?.spans.findLast(({ failure }) => failure)?.name),
    },
  },
  resume: ({ passed }) => (passed('reason') && !passed('rows') ? [{ do: 'call', ...sightings }] : []),
  solution: [
    { do: 'call', ...sightings, args: { limit: 3, reason: 'To see what was spotted lately' } },
    { do: 'inspect', method: 'tools/call', tab: 'insideTab' },
    { do: 'call', ...sightings, caller: 'guest' },
    { do: 'inspect', method: 'tools/call', tab: 'insideTab' },
  ],
})
