import { create } from 'zustand'
import { createStorage } from '../storage/storage.ts'
import { Demo, type NewBeat } from './format.ts'

const KEY = 'mine'
const storage = createStorage('demo', 1, Demo)

export const EMPTY_DEMO: Demo = { title: '', beats: [] }
export const useMyDemo = create<Demo>(() => EMPTY_DEMO)
export const useDemoSaveError = () => storage.useSaveError(KEY)

/** Reads the saved demo, and follows what other tabs save. */
export function loadMyDemo() {
  const read = () => useMyDemo.setState(storage.read(KEY) ?? {})
  read()
  storage.watch(read)
}

/** Past a limit, this throws a message for the speaker and changes nothing. */
export function changeMyDemo(change: { title?: string; beats?: readonly NewBeat[] }) {
  const { data, error } = Demo.safeParse({ ...useMyDemo.getState(), ...change })
  if (error) throw new Error(`${error.issues[0]?.message}.`)
  storage.write(KEY, data)
  useMyDemo.setState(data)
}

export const addBeats = (...beats: NewBeat[]) => changeMyDemo({ beats: [...useMyDemo.getState().beats, ...beats] })
