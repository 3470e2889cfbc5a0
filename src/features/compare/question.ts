import { create } from 'zustand'
import { recognise } from '../../evals/golden/questions.ts'
import { FIRST_SEED } from '../../evals/golden/seed.ts'
import type { Task } from '../../evals/golden/task.ts'
import { drawTasks } from '../../evals/golden/tasks.ts'
import { messageOf } from '../../host/failure.ts'
import { usePostgres } from '../database/store.ts'
import { playground } from '../engines.ts'

export const QUESTION_LIMIT = 1000
const FIRST_TASK = 'weak-against'

type Drawn = { is: 'loading' } | { is: 'drawn'; tasks: Task[] } | { is: 'failed'; message: string }

/** `typed` is absent until a question is picked, typed or linked to. */
export const useQuestion = create<{ drawn: Drawn; typed?: string }>(() => ({ drawn: { is: 'loading' } }))

/** With no text, Compare goes back to its usual question. */
export const setQuestion = (typed?: string) => useQuestion.setState({ typed })

const tasksIn = (drawn: Drawn) => (drawn.is === 'drawn' ? drawn.tasks : [])

export const questionOf = ({ typed, drawn } = useQuestion.getState()) =>
  typed ?? tasksIn(drawn).find(({ id }) => id === FIRST_TASK)?.question ?? ''

export const isFreeForm = (question: string) => !recognise(question)

/** The task that a question equals, apart from letter case, spaces and the closing mark. */
export function taskFor(question: string, { drawn } = useQuestion.getState()) {
  const normalise = (text: string) => JSON.stringify(recognise(text) ?? text).toLowerCase()
  const wanted = normalise(question)
  return tasksIn(drawn).find((task) => normalise(task.question) === wanted)
}

/** A value that changes whenever the data may have changed, so that the questions must be drawn again. */
export const dataVersionOf = (postgres = usePostgres.getState()) =>
  postgres.changed ? postgres : postgres.status.is === 'failed'

let drawing: { dataVersion: unknown; done: Promise<void> } | undefined

async function draw(): Promise<Drawn> {
  try {
    const tasks = await drawTasks(playground.db, FIRST_SEED)
    if (tasks.some(({ id }) => id === FIRST_TASK)) return { is: 'drawn', tasks }
    return { is: 'failed', message: 'Rows that they are about are missing.' }
  } catch (error) {
    return { is: 'failed', message: messageOf(error) }
  }
}

/** Waits for Postgres, and draws again only if the data has changed. */
export function loadTasks(dataVersion = dataVersionOf()): Promise<void> {
  if (drawing?.dataVersion === dataVersion) return drawing.done
  const done: Promise<void> = draw().then((drawn) => {
    if (drawing?.done !== done) return drawing?.done
    if (drawn.is === 'failed') drawing = undefined
    useQuestion.setState({ drawn })
  })
  drawing = { dataVersion, done }
  return done
}
