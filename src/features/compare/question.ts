import { create } from 'zustand'
import { createGroundTruth } from '../../evals/golden/ground-truth.ts'
import { recognise } from '../../evals/golden/questions.ts'
import { FIRST_SEED } from '../../evals/golden/seed.ts'
import type { Task } from '../../evals/golden/task.ts'
import { checkQuestion, loadChoices, type Choices } from '../../evals/golden/subjects.ts'
import { drawTasks, taskAbout } from '../../evals/golden/tasks.ts'
import { messageOf } from '../../host/failure.ts'
import { usePostgres } from '../database/store.ts'
import { playground } from '../engines.ts'
import { TWO_SERVERS } from './two-servers.ts'

export const QUESTION_LIMIT = 1000
const FIRST_TASK = 'weak-against'

type Drawn = { is: 'loading' } | { is: 'drawn'; tasks: Task[] } | { is: 'failed'; message: string }

/** `typed` is absent until a question is picked, typed or linked to. */
export const useQuestion = create<{ drawn: Drawn; choices: Choices; typed?: string }>(() => ({
  drawn: { is: 'loading' },
  choices: {},
}))

/** With no text, Compare goes back to its usual question. */
export const setQuestion = (typed?: string) => useQuestion.setState({ typed })

const tasksIn = (drawn: Drawn) => (drawn.is === 'drawn' ? drawn.tasks : [])

export const questionOf = ({ typed, drawn } = useQuestion.getState()) =>
  typed ?? tasksIn(drawn).find(({ id }) => id === FIRST_TASK)?.question ?? ''

/**
 * The task for a listed question whose subjects are in the data, or for one that was drawn, such as the one with a
 * misspelt name. Letter case, spaces and the closing mark don't matter. The script takes no other question.
 */
export function taskFor(question: string, { drawn, choices } = useQuestion.getState()) {
  const checked = checkQuestion(question, choices)
  if (checked.is === 'listed') return taskAbout(checked) ?? TWO_SERVERS.about(checked.subjects)
  const normalise = (text: string) => JSON.stringify(recognise(text) ?? text).toLowerCase()
  const wanted = normalise(question)
  return tasksIn(drawn).find((task) => normalise(task.question) === wanted)
}

/** The task on screen, for a demo or an embed, which have only the scripted model. */
export function requireTask() {
  const task = taskFor(questionOf())
  if (!task) throw new Error('The scripted model will answer it, so pick one of the listed questions that are graded.')
  return task
}

/** A value that changes whenever the data may have changed, so that the questions must be drawn again. */
export const dataVersionOf = (postgres = usePostgres.getState()) =>
  postgres.changed ? postgres : postgres.status.is === 'failed'

let drawing: { dataVersion: unknown; done: Promise<void> } | undefined

async function draw(): Promise<Drawn> {
  try {
    const tasks = await drawTasks(playground.db, FIRST_SEED)
    const across = await TWO_SERVERS.draw(createGroundTruth(playground.db, FIRST_SEED))
    if (across && tasks.some(({ id }) => id === FIRST_TASK)) return { is: 'drawn', tasks: [...tasks, across] }
    return { is: 'failed', message: 'Rows that they are about are missing.' }
  } catch (error) {
    return { is: 'failed', message: messageOf(error) }
  }
}

/** Waits for Postgres, and draws again only if the data has changed. */
export function loadTasks(dataVersion = dataVersionOf()): Promise<void> {
  if (drawing?.dataVersion === dataVersion) return drawing.done
  const done: Promise<void> = Promise.all([draw(), loadChoices(playground.db)]).then(([drawn, choices]) => {
    if (drawing?.done !== done) return drawing?.done
    if (drawn.is === 'failed') drawing = undefined
    useQuestion.setState({ drawn, choices })
  })
  drawing = { dataVersion, done }
  return done
}
