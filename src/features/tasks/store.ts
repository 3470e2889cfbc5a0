import { z } from 'zod'
import { create } from 'zustand'
import {
  LIMITS,
  readTask,
  readTasks,
  refuseLargeFile,
  SCHEMA_FILE,
  writeTasks,
  type Task,
} from '../../evals/tasks/format.ts'
import { createStorage } from '../storage/storage.ts'
import { holdsSecret } from '../router/holds-secret.ts'

const KEY = 'mine'

const Stored = z.array(z.unknown()).transform((tasks, context) => {
  try {
    return tasks.map((task) => readTask(task))
  } catch {
    context.addIssue('A task is damaged.')
    return z.NEVER
  }
})
const storage = createStorage('tasks', 1, Stored)

export const useTasks = create<{ tasks: Task[] }>(() => ({ tasks: [] }))
export const useTasksSaveError = () => storage.useSaveError(KEY)

let watching = false

/** Reads the saved tasks, and from then on follows what other tabs save. */
export function savedTasks() {
  // Tasks that could not be saved exist only here.
  const stored = storage.isUnsaved(KEY) ? undefined : storage.read(KEY)
  if (stored) useTasks.setState({ tasks: stored })
  if (!watching) storage.watch(savedTasks)
  watching = true
  return useTasks.getState().tasks
}

function refuseSecrets(tasks: Task[]) {
  const at = tasks.findIndex((task) => holdsSecret(JSON.stringify(task)))
  if (at < 0) return
  const which = tasks.length > 1 ? `Task ${at + 1}` : 'The task'
  throw new Error(`${which} seems to hold a token, a key or a private part of an address. Take that out first.`)
}

function keep(tasks: Task[]) {
  if (tasks.length > LIMITS.tasks || fileOf(tasks).length > LIMITS.characters)
    throw new Error(
      `A task file holds at most ${LIMITS.tasks} tasks, in ${LIMITS.characters / 1e6} million characters.`,
    )
  storage.write(KEY, tasks)
  useTasks.setState({ tasks })
}

const fileOf = (tasks: Task[]) =>
  writeTasks(tasks, globalThis.location ? new URL(SCHEMA_FILE, location.href).href : SCHEMA_FILE)

export function unusedName(wanted: string, tasks = useTasks.getState().tasks) {
  const taken = new Set(tasks.map(({ name }) => name))
  let name = wanted
  for (let number = 2; taken.has(name); number++) name = `${wanted} (${number})`
  return name
}

/** Adds a task, or replaces the one that was called `replaces`. Throws a message for the user if it is not valid. */
export function saveTask(value: unknown, replaces?: string) {
  const task = readTask(value)
  refuseSecrets([task])
  const tasks = savedTasks()
  if (task.name !== replaces && tasks.some(({ name }) => name === task.name))
    throw new Error('Another task has this name.')
  const at = tasks.findIndex(({ name }) => name === replaces)
  keep(at < 0 ? [...tasks, task] : tasks.with(at, task))
}

/** Returns a function that puts the task back. */
export function removeTask(task: Task) {
  const at = savedTasks().findIndex(({ name }) => name === task.name)
  keep(savedTasks().filter(({ name }) => name !== task.name))
  return () => {
    const tasks = savedTasks()
    keep(tasks.toSpliced(at, 0, { ...task, name: unusedName(task.name) }))
  }
}

export function moveTaskUp({ name }: Task) {
  const tasks = savedTasks()
  const at = tasks.findIndex((task) => task.name === name)
  if (at > 0) keep(tasks.toSpliced(at - 1, 2, tasks[at]!, tasks[at - 1]!))
}

/** Importing only adds. A task that differs from the one with its name gets a number. Returns how many were new. */
export async function importTasks(file: Blob) {
  refuseLargeFile(file.size)
  const imported = readTasks(new Uint8Array(await file.arrayBuffer()))
  refuseSecrets(imported)
  const before = savedTasks()
  const known = new Set(before.map((task) => JSON.stringify(task)))
  const added = imported.filter((task) => !known.has(JSON.stringify(task)))
  keep(added.reduce((tasks, task) => [...tasks, { ...task, name: unusedName(task.name, tasks) }], before))
  return added.length
}

/** A token may have been given to this tab since a task was saved, so they are all checked again. */
export function exportTasks() {
  const tasks = savedTasks()
  refuseSecrets(tasks)
  return fileOf(tasks)
}
