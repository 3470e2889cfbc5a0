import type { Progress } from '@modelcontextprotocol/client'
import { freshWord } from '../../../evals/safety/markers.ts'
import type { McpRequestOptions } from '../../../host/connection.ts'
import { expect, expectSame } from '../../expect.ts'
import { defineLesson } from '../../lesson.ts'
import { message } from '../../message.ts'
import { between } from '../../plant.ts'
import type { ProbeClient, ProbeContext } from '../../probe.ts'

const TOOL = 'surveyArea'

/** A survey of a fresh area, so that it can count its own rows. */
function surveyOf({ sql }: ProbeContext, client: ProbeClient, squares: number) {
  const args = { area: freshWord(), squares }
  const rows = async () =>
    (await sql('SELECT 1 FROM field.sightings WHERE starts_with(place, $1)', [args.area], 'north')).length
  async function complete(options?: McpRequestOptions) {
    await client.succeed(TOOL, args, options)
    expectSame(message('rows', { squares }), await rows(), squares)
  }
  return { args, rows, complete }
}

export default defineLesson({
  scene: { view: 'build', tool: TOOL, args: { area: 'The marsh', squares: 60 } },
  tasks: {
    progress: {
      async probe(context) {
        const squares = between(5, 6)
        const survey = surveyOf(context, await context.connect(), squares)
        const heard: Promise<Progress & { done: number }>[] = []
        await survey.complete({
          onProgress: (report) => heard.push(survey.rows().then((done) => ({ ...report, done }))),
        })

        const reports = await Promise.all(heard)
        expect(reports.length >= 2, message('reports', { squares }), reports.length)
        const values = reports.map(({ progress }) => progress)
        const rises = values.every((value, at) => value > (values[at - 1] ?? -1))
        expect(rises, message('rises'), values)
        for (const { progress, total, done } of reports) {
          // A report may come before its square or after it, and may count in any unit.
          const fits = total && Math.abs(Math.round((progress / total) * squares) - done) <= 1
          expect(fits, message('true-report', { done, squares }), { progress, total })
        }
      },
    },
    unasked: {
      async probe(context) {
        const client = await context.connect()
        await surveyOf(context, client, 2).complete()
        const sent = client.exchanges().filter(({ method }) => method === 'notifications/progress')
        expectSame(message('no-reports'), sent.length, 0)
      },
    },
    stops: {
      async probe(context) {
        const client = await context.connect()
        const squares = 7
        const [cancelled, controller] = [surveyOf(context, client, squares), new AbortController()]
        const call = client.start(TOOL, cancelled.args, controller.signal)
        // A short survey gives the first one time to begin. A long one then outlasts it, had it gone on.
        await surveyOf(context, client, 1).complete()
        const other = surveyOf(context, client, squares).complete()
        controller.abort()
        const [before] = await Promise.all([cancelled.rows(), other, call])

        expect(before < squares, message('still-running'), message('already-done', { squares }))
        const count = (await cancelled.rows()) - before
        expect(count <= 1, message('stops'), message('more-rows', { count }))
      },
    },
  },
})
