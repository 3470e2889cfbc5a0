import { z } from 'zod'
import { create } from 'zustand'
import { createStorage } from '../storage/storage.ts'

const storage = createStorage('offer', 1, z.literal('closed'))

/** The course is offered until it has been opened or turned down. */
export const useCourseOffer = create(() => ({ open: false }))

export const loadCourseOffer = () => useCourseOffer.setState({ open: !storage.read('course') })

export function closeCourseOffer() {
  storage.write('course', 'closed')
  useCourseOffer.setState({ open: false })
}
