// Runs tasks.json in order. A task that is a question needs a model, and is skipped.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { test } from 'node:test'
import { readTasks } from '../../../../evals/tasks/format.ts'
import { runTask, type Runner } from '../../../../evals/tasks/run.ts'
import { connect, REVISIONS } from './connect.ts'

const tasks = readTasks(readFileSync(new URL('tasks.json', import.meta.url), 'utf8'))

for (const revision of REVISIONS)
  await test(`the tasks, in ${revision}`, async (t) => {
    const client = await connect(revision)
    t.after(() => client.close())
    const { tools } = await client.listTools()
    const runner: Runner = { tools, callTool: (params) => client.callTool(params), allowWrites: true }

    for (const task of tasks)
      await t.test(task.name, async (subtest) => {
        const { status, reasons } = await runTask(task, runner)
        if (status === 'skipped') subtest.skip(reasons.join(' '))
        if (status === 'failed') assert.fail(reasons.join(' '))
      })
  })
