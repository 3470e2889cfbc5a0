import { create } from 'zustand'

/** True from the demo's first action to its end, also while the speaker is in another view. */
export const usePresenting = create(() => false)
